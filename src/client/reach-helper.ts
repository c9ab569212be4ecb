import { writeFileSync } from "node:fs";
import type { Socket } from "node:net";
import { dirname, join } from "node:path";
import { hasResidentHelper, isPrivate, keeperOf, shellPidOf } from "../runtime/directory.ts";
import { Failure } from "../system/failure.ts";
import { PRIVATE_FILE } from "../system/files.ts";
import { isAlive, sendSignal } from "../system/processes.ts";
import { sleep } from "../system/waiting.ts";
import { connectIn } from "./connect.ts";

const WAKE_MS = 10_000;
/** For a waiter that has only just been started to make its directory, or to take over that of a dead helper. */
const WAITER_MS = 1000;

export interface Shell {
  /** Its runtime directory. */
  directory: string;
  pid: number;
}

/** The shell that this process runs below, if that has loaded cc-shell. */
export function shellAbove(): Shell | undefined {
  const directory = dirname(process.env.CC_SHELL_SOCKET ?? "");
  const pid = shellPidOf(directory);
  return pid ? { directory, pid } : undefined;
}

/** Connects to a shell's helper, and first wakes or starts it if need be. Undefined if there can be none. */
export async function reachHelper({ directory, pid }: Shell, signal: AbortSignal): Promise<Socket | undefined> {
  const began = Date.now();
  for (;;) {
    const socket = await connectIn(directory);
    // In this order, since without /proc it takes a run of ps to tell whether the shell lives.
    if (socket || !isAlive(pid)) return socket;
    if (hasResidentHelper(directory))
      return (await import("./start-resident.ts")).startResidentHelper(directory, pid, signal);
    const waiter = isPrivate(directory) ? keeperOf(directory) : undefined;
    const waited = Date.now() - began;
    if (!waiter && waited > WAITER_MS) return undefined;
    if (waited > WAKE_MS)
      throw new Failure("the shell's helper does not answer; run cc_close in that shell, and ask again");
    if (waiter) {
      writeFileSync(join(directory, "wake"), "", { mode: PRIVATE_FILE });
      // This signal is harmless to any process that has got the pid since.
      sendSignal(waiter, "SIGURG");
    }
    await sleep(10);
  }
}

export function signalHelper(directory: string, signal: NodeJS.Signals): void {
  const pid = keeperOf(directory);
  if (pid) sendSignal(pid, signal);
}
