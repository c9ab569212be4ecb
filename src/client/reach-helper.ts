import { writeFileSync } from "node:fs";
import type { Socket } from "node:net";
import { join } from "node:path";
import { isPrivate, keeperOf } from "../runtime/directory.ts";
import { Failure } from "../system/failure.ts";
import { PRIVATE_FILE } from "../system/files.ts";
import { isAlive, sendSignal } from "../system/processes.ts";
import { sleep } from "../system/waiting.ts";
import { connect } from "./connect.ts";

const WAKE_MS = 10_000;
/** For a waiter that has only just been started to make its directory, or to take over that of a dead helper. */
const WAITER_MS = 1000;

/**
 * Connects to a shell's coprocess, and wakes it if need be. There is no socket when the shell lives and its helper
 * does not, and nothing at all when the shell is gone or has closed its conversation.
 */
export async function reachHelper(directory: string, shellPid: number): Promise<{ socket?: Socket } | undefined> {
  const began = Date.now();
  while (isAlive(shellPid)) {
    const waited = Date.now() - began;
    if (isPrivate(directory)) {
      const socket = await connect(join(directory, "socket"));
      if (socket) return { socket };
      const keeper = keeperOf(directory);
      if (!keeper && waited > WAITER_MS) return {};
      if (waited > WAKE_MS)
        throw new Failure("the shell's helper does not answer; run cc_close in that shell, and ask again");
      writeFileSync(join(directory, "wake"), "", { mode: PRIVATE_FILE });
      // Harmless to any process that has got the pid since.
      if (keeper) sendSignal(keeper, "SIGURG");
    } else if (waited > WAITER_MS) break;
    await sleep(10);
  }
  return undefined;
}
