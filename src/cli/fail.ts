import { asFailure } from "../system/failure.ts";

export function exitWithError(error: unknown): void {
  const { message, status } = asFailure(error);
  process.stderr.write(`cc-shell: ${message}\n`, () => process.exit(status));
}
