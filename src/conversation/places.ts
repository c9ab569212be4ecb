// All of a user's shells together keep at most three claudes that nobody has asked anything. Each has a symlink in one
// folder. Whoever removes that link owns the process: its helper, to ask it, or another helper, to end it.
import { readlinkSync, symlinkSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { makePrivateDirectory, namesIn } from "../system/files.ts";
import { lock } from "../system/lock.ts";
import { endProcesses, familyOf, isRunning, type ProcessId } from "../system/processes.ts";
import { TIMERS } from "../system/timers.ts";

export const PLACES = 3;

export interface Application {
  directory: string;
  /** The next question will most likely need it. Otherwise it is a guess, which displaces nothing that is recent. */
  likely: boolean;
}

export interface Place {
  /** False if another shell has taken the place, and is ending the process. */
  leave(): boolean;
}

interface Entry extends ProcessId {
  path: string;
  since: number;
}

/** Calls `start` once there is room, which it may make. Undefined if there is none, and then nothing was started. */
export async function takePlace(
  { directory, likely }: Application,
  start: () => ProcessId | undefined,
): Promise<Place | undefined> {
  let unlock: () => void;
  try {
    makePrivateDirectory(directory);
    unlock = await lock(join(directory, "lock"), AbortSignal.timeout(TIMERS.obey));
  } catch {
    return undefined;
  }
  try {
    const entries = liveEntries(directory);
    const surplus = Math.max(0, entries.length + 1 - PLACES);
    const victims = entries.filter(({ since }) => likely || Date.now() - since >= TIMERS.placeKept).slice(0, surplus);
    if (victims.length < surplus) return undefined;
    for (const victim of victims)
      if (remove(victim.path) && isRunning(victim)) await endProcesses(familyOf(victim.pid));
    const claude = start();
    if (!claude) return undefined;
    const path = join(directory, `${Number(likely)}-${Date.now()}-${claude.pid}`);
    symlinkSync(claude.started, path);
    let owned: boolean | undefined;
    return { leave: () => (owned ??= remove(path)) };
  } finally {
    unlock();
  }
}

/** The guesses first, and then the oldest. */
function liveEntries(directory: string): Entry[] {
  return namesIn(directory)
    .sort()
    .flatMap((name) => {
      const [, since, pid] = /^[01]-(\d+)-(\d+)$/.exec(name) ?? [];
      if (!pid) return [];
      const path = join(directory, name);
      const entry = { path, since: Number(since), pid: Number(pid), started: targetOf(path) };
      return isRunning(entry) ? [entry] : (remove(path), []);
    });
}

function targetOf(link: string): string {
  try {
    return readlinkSync(link);
  } catch {
    // Its helper has just left the place.
    return "";
  }
}

function remove(link: string): boolean {
  try {
    unlinkSync(link);
    return true;
  } catch {
    return false;
  }
}
