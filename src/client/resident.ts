// The helper of a shell that has no coprocess. Whichever client first needs one starts it.
import { rmSync, writeFileSync } from "node:fs";
import type { Socket } from "node:net";
import { join } from "node:path";
import type { Asker, Outcome, Request } from "../protocol/request.ts";
import { FLAG_FILES, isPrivate, keeperOf } from "../runtime/directory.ts";
import { identify, isRunning, sendSignal } from "../system/processes.ts";
import { TIMERS } from "../system/timers.ts";
import { sleep } from "../system/waiting.ts";
import { connectIn } from "./connect.ts";
import { askThrough, converse } from "./through-helper.ts";

const CLOSE_MS = 3000;

export async function reachResident(
  directory: string,
  shellPid: number,
  signal: AbortSignal,
): Promise<Socket | undefined> {
  return (
    (await connectIn(directory)) ??
    (await import("./start-resident.ts")).startResidentHelper(directory, shellPid, signal)
  );
}

/**
 * Undefined if no helper took the request. One that is stuck, or that makes way for an upgrade, is replaced once.
 * `sentOn` is a socket on which the request has gone out already.
 */
export async function askResident(
  { directory, shellPid, sentOn }: { directory: string; shellPid: number; sentOn?: Socket },
  request: Request,
  asker: Asker,
): Promise<Outcome | undefined> {
  for (const open of [sentOn, undefined]) {
    const socket = open ?? (await reachResident(directory, shellPid, asker.signal));
    if (!socket) break;
    const stuck = setTimeout(() => killHelper(directory), TIMERS.accept);
    socket.once("data", () => clearTimeout(stuck));
    const outcome = open
      ? (await converse(socket, undefined, asker))?.outcome
      : await askThrough(socket, request, asker, false);
    clearTimeout(stuck);
    if (outcome) return outcome;
  }
  return undefined;
}

/** For cc_close: returns when the helper and its claudes are gone. */
export async function closeResident([directory = ""]: string[]): Promise<void> {
  // Only a socket that answers shows that the pid in the directory is still the helper's.
  const socket = await connectIn(directory);
  const pid = socket && keeperOf(directory);
  socket?.destroy();
  if (pid) {
    const helper = identify(pid);
    writeFileSync(join(directory, FLAG_FILES.close), "");
    sendSignal(pid, "SIGTERM");
    for (const deadline = Date.now() + CLOSE_MS; isRunning(helper) && Date.now() < deadline;) await sleep(3);
    // One that has removed its directory is only waiting for a one-off, or for claude to save its login.
    if (isRunning(helper)) killHelper(directory);
  }
  if (isPrivate(directory)) rmSync(directory, { recursive: true, force: true });
}

function killHelper(directory: string): void {
  const pid = keeperOf(directory);
  if (pid) sendSignal(pid, "SIGKILL");
}
