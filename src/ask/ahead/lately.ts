import { join } from "node:path";
import type { Environment } from "../../protocol/environment.ts";
import { stateDirectory } from "../../settings/paths.ts";
import { readIfPresent, writeAtomically } from "../../system/files.ts";

/** Or the idle time, if that is shorter. */
export const LATELY_MS = 15 * 60_000;

/**
 * Tells the user's other shells for how long an answer counts as recent, and returns whether it still does. The file
 * holds that time in seconds, for __cc_asked_lately.
 */
export function noteAsking(answeredAt: number, idleMs: number, env: Environment): boolean {
  const until = answeredAt + Math.min(idleMs || Infinity, LATELY_MS);
  if (until < Date.now()) return false;
  const path = join(stateDirectory(env), "asking-until");
  const seconds = Math.ceil(until / 1000);
  if (!(Number(readIfPresent(path)) >= seconds)) writeAtomically(path, `${seconds}\n`);
  return true;
}
