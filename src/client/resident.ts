// The helper of a shell that has no coprocess. Whichever client first needs one starts it.
import { rmSync, writeFileSync } from "node:fs";
import type { Socket } from "node:net";
import { join } from "node:path";
import type { Asker, Outcome, Request } from "../protocol/request.ts";
import { FLAG_FILES, isPrivate, keeperOf } from "../runtime/directory.ts";
import { identify, isRunning, sendSignal } from "../system/processes.ts";
import { TIMERS } from "../system/timers.ts";
import { sleep } from "../system/waiting.ts";
import { askThrough, connect } from "./through-helper.ts";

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

/** Undefined if no helper took the request. One that is stuck, or that makes way for an upgrade, is replaced once. */
export async function askResident(
  directory: string,
  shellPid: number,
  request: Request,
  asker: Asker,
): Promise<Outcome | undefined> {
  const attempt = async (): Promise<Outcome | "again" | undefined> => {
    const socket = await reachResident(directory, shellPid, asker.signal);
    if (!socket) return undefined;
    const stuck = setTimeout(() => killHelper(directory), TIMERS.accept);
    socket.once("data", () => clearTimeout(stuck));
    const outcome = await askThrough(socket, request, asker, false);
    clearTimeout(stuck);
    return outcome ?? "again";
  };
  const first = await attempt();
  const last = first === "again" ? await attempt() : first;
  return last === "again" ? undefined : last;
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
    // One that has removed its directory is only seeing out a one-off.
    if (isRunning(helper)) killHelper(directory);
  }
  if (isPrivate(directory)) rmSync(directory, { recursive: true, force: true });
}

async function connectIn(directory: string): Promise<Socket | undefined> {
  return isPrivate(directory) ? connect(join(directory, "socket")) : undefined;
}

function killHelper(directory: string): void {
  const pid = keeperOf(directory);
  if (pid) sendSignal(pid, "SIGKILL");
}
