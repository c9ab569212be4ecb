import { readlinkSync, symlinkSync, unlinkSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "./failure.ts";
import { identify, isRunning } from "./processes.ts";

let self: string | undefined;

/**
 * Takes a lock that all processes see, and returns its release. The lock is a symlink whose target names the holder,
 * so it appears with its content in one step, and one whose holder died can be told from one that is merely old.
 */
export async function lock(path: string, signal: AbortSignal, onWait?: () => void): Promise<() => void> {
  while (!tryLock(path)) {
    onWait?.();
    await sleep(20);
    signal.throwIfAborted();
  }
  return () => unlock(path);
}

function tryLock(path: string): boolean {
  self ??= `${process.pid} ${identify(process.pid).started}`;
  try {
    symlinkSync(self, path);
    return true;
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
  }
  // Under a lock of its own, or the second of two waiters would remove what the first has just taken.
  if (!isAbandoned(path) || !tryLock(`${path}.break`)) return false;
  if (isAbandoned(path)) unlock(path);
  unlock(`${path}.break`);
  return tryLock(path);
}

function isAbandoned(path: string): boolean {
  try {
    const [pid, ...started] = readlinkSync(path).split(" ");
    return !isRunning({ pid: Number(pid), started: started.join(" ") });
  } catch {
    return false;
  }
}

function unlock(path: string): void {
  try {
    unlinkSync(path);
  } catch {
    // Its directory was deleted meanwhile.
  }
}
