// All of a user's shells together keep at most three claudes that nobody has asked anything. Each has a symlink in one
// folder. Whoever removes that link owns the process: its helper, to ask it, or another helper, to end it.
import { readlinkSync, renameSync, symlinkSync, unlinkSync } from "node:fs";
import { join } from "node:path";
import { untilRefreshed } from "../../claude/login-refresh.ts";
import { makePrivateDirectory, namesIn } from "../../system/files.ts";
import { lock } from "../../system/lock.ts";
import { endProcesses, familyLedBy, isRunning, type ProcessId } from "../../system/processes.ts";
import { TIMERS } from "../../system/timers.ts";

export const PLACES = 3;

export interface PlaceRequest {
  directory: string;
  /** The next question will most likely need it. Otherwise it is a guess, which displaces nothing that is recent. */
  likely: boolean;
}

export interface Place {
  /** False if another shell has taken the place, and is ending the process. */
  leave(): boolean;
  /** For one that was held, and is about to run its hooks. It is false in the same case. */
  noteUnheld(): boolean;
}

interface Entry extends ProcessId {
  path: string;
  since: number;
  /** Another shell may use another account, so each link names the lock of its own claude. */
  refreshLock: string;
}

/** Ends the name of a claude that waits for `initialize`. TERM would make that one run the SessionEnd hooks. */
const HELD = "-held";

/** Calls `start` once there is room, which it may make. Undefined if there is none, and then nothing was started. */
export async function takePlace(
  { directory, likely }: PlaceRequest,
  refreshLock: string,
  start: () => ProcessId | undefined,
  held = false,
): Promise<Place | undefined> {
  let unlock: () => void;
  try {
    makePrivateDirectory(directory);
    unlock = await lock(join(directory, "lock"), AbortSignal.timeout(TIMERS.obey));
  } catch {
    return undefined;
  }
  try {
    for (let entries = liveEntries(directory); entries.length >= PLACES; entries = liveEntries(directory)) {
      const victim = entries.find(({ since }) => likely || Date.now() - since >= TIMERS.placeKept);
      if (!victim || !(await displace(victim))) return undefined;
    }
    const claude = start();
    if (!claude) return undefined;
    const path = join(directory, `${Number(likely)}-${Date.now()}-${claude.pid}`);
    return occupy(path, `${claude.started}\n${refreshLock}`, held);
  } finally {
    unlock();
  }
}

function occupy(path: string, target: string, held: boolean): Place {
  let link = held ? path + HELD : path;
  let owned: boolean | undefined;
  symlinkSync(target, link);
  return {
    leave: () => (owned ??= remove(link)),
    noteUnheld() {
      try {
        renameSync(link, (link = path));
        return true;
      } catch {
        return false;
      }
    },
  };
}

/** False if its link stays: in a folder that has become read-only, or where a sandbox hides whose the pid is. */
async function displace(victim: Entry): Promise<boolean> {
  const family = await familyLedBy(victim);
  if (!family || !remove(victim.path)) return targetOf(victim.path) === "";
  const safeMoment = (): Promise<void> => untilRefreshed(victim.refreshLock);
  await endProcesses(family, { safeMoment, withoutTerm: victim.path.endsWith(HELD) });
  return true;
}

/** In the order in which they are displaced: guesses before likely ones, and the oldest first. */
function liveEntries(directory: string): Entry[] {
  return namesIn(directory)
    .sort()
    .flatMap((name) => {
      const [, since, pid] = /^[01]-(\d+)-(\d+)/.exec(name) ?? [];
      if (!pid) return [];
      const path = join(directory, name);
      const [started = "", refreshLock = ""] = targetOf(path).split("\n");
      const entry = { path, since: Number(since), pid: Number(pid), started, refreshLock };
      return entry.started && isRunning(entry) ? [entry] : (remove(path), []);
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
