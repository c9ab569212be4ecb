// A subscription's refresh token works once. A claude that ends between sending it and saving the next one has logged
// the user out, and even after TERM it waits only two seconds for the reply. So no signal goes out during a refresh.
import { join } from "node:path";
import type { Environment } from "../protocol/environment.ts";
import { modifiedAt } from "../system/files.ts";
import { sleep } from "../system/waiting.ts";
import { claudeHome } from "./transcript.ts";

/** claude touches the lock every five seconds, so an older one was left by a claude that died. */
const ABANDONED_MS = 15_000;
/** shell/guard.sh has the same limit. */
const LONGEST_WAIT_MS = 60_000;

/** The directory that a claude with this environment makes for as long as it refreshes. */
export function refreshLockOf(env: Environment): string {
  return join(env.variables.CLAUDE_SECURESTORAGE_CONFIG_DIR || claudeHome(env), ".oauth_refresh.lock");
}

/** It waits whichever claude holds the lock, since not every release says whose it is. */
export async function untilRefreshed(lock: string): Promise<void> {
  const deadline = performance.now() + LONGEST_WAIT_MS;
  while (Date.now() - (modifiedAt(lock) ?? 0) < ABANDONED_MS && performance.now() < deadline) await sleep(10);
}
