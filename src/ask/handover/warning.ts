import { dangerOf } from "../../proposal/danger.ts";
import type { Call } from "../call/call.ts";

/** For every command that claude has written for the user to run. */
export function warnOfDanger({ screen }: Call, command: string): void {
  const danger = dangerOf(command);
  if (danger) screen.error(`warning: this command ${danger}`);
}
