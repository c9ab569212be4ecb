import { readlinkSync, symlinkSync, unlinkSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "./failure.ts";
import { identify, isRunning, type ProcessId, stillRunning } from "./processes.ts";
import { unlessAborted } from "./waiting.ts";

/** Making sure of a holder can take a ps, so it is done after a tenth of a second, and then once a second. */
const TRIES_BEFORE_CHECK = 5;
const TRIES_BETWEEN_CHECKS = 50;

/** The holders that have been in the way, each with whether it has turned out to be gone. */
type Holders = Map<string, boolean>;

let self: string | undefined;

/**
 * Takes a lock that all processes see, and returns its release. The lock is a symlink whose target names the holder,
 * so it appears with its content in one step, and one whose holder died can be told from one that is merely old.
 */
export async function lock(path: string, signal: AbortSignal, onWait?: () => void): Promise<() => void> {
  const holders: Holders = new Map();
  for (let tries = 0; !tryLock(path, holders); tries++) {
    onWait?.();
    await sleep(20);
    if (tries % TRIES_BETWEEN_CHECKS === TRIES_BEFORE_CHECK) await unlessAborted(check(holders), signal);
    signal.throwIfAborted();
  }
  return () => unlock(path);
}

function tryLock(path: string, holders: Holders): boolean {
  self ??= `${process.pid} ${identify(process.pid).started}`;
  try {
    symlinkSync(self, path);
    return true;
  } catch (error) {
    if (codeOf(error) !== "EEXIST") throw error;
  }
  // Under a lock of its own, or the second of two waiters would remove what the first has just taken.
  if (!isAbandoned(path, holders) || !tryLock(`${path}.break`, holders)) return false;
  if (isAbandoned(path, holders)) unlock(path);
  unlock(`${path}.break`);
  return tryLock(path, holders);
}

function isAbandoned(path: string, holders: Holders): boolean {
  try {
    const holder = readlinkSync(path);
    const gone = holders.get(holder) === true || !isRunning(processOf(holder));
    holders.set(holder, gone);
    return gone;
  } catch {
    return false;
  }
}

async function check(holders: Holders): Promise<void> {
  const ids = [...holders.keys()].map((holder) => ({ ...processOf(holder), holder }));
  const running = await stillRunning(ids);
  for (const id of ids) if (!running.includes(id)) holders.set(id.holder, true);
}

function processOf(holder: string): ProcessId {
  const [pid, ...started] = holder.split(" ");
  return { pid: Number(pid), started: started.join(" ") };
}

function unlock(path: string): void {
  try {
    unlinkSync(path);
  } catch {
    // Its directory was deleted meanwhile.
  }
}
