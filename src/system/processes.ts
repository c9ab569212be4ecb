import { codeOf } from "./failure.ts";
import { HAS_PROC, listProcesses, type ProcessId, processInfo, type ProcessInfo } from "./process-table.ts";
import { TIMERS } from "./timers.ts";
import { sleep } from "./waiting.ts";

export type { ProcessId, ProcessInfo };

/** ps gives whole seconds, and the clock may have been corrected since. */
const CLOCK_SLACK_MS = 2000;
/** Between two lists while we wait for processes to end. Only a list shows that one is a zombie. */
const RELIST_MS = 200;

/** For a process that is running now. It runs no ps. */
export function identify(pid: number): ProcessId {
  return { pid, started: HAS_PROC ? (processInfo(pid)?.started ?? "") : new Date().toUTCString() };
}

/**
 * It runs no ps, so without /proc it is also true for a zombie, and for another process that has got the pid. That
 * will do for a process that is watched all the time; for any other, `stillRunning` makes sure.
 */
export function isRunning({ pid, started }: ProcessId): boolean {
  return HAS_PROC ? processInfo(pid)?.started === started : pidIsTaken(pid);
}

/** Leaves out those that are known to be gone. */
export async function stillRunning<Id extends ProcessId>(ids: Id[]): Promise<Id[]> {
  const likely = ids.filter(isRunning);
  if (HAS_PROC || likely.length === 0) return likely;
  const all = await listProcesses();
  return likely.filter((id) => {
    // An earlier release recorded no date where it could not run ps.
    if (id.started === "") return true;
    return all ? all.some((info) => isSame(id, info)) : timeOf(id.started) >= bootTime();
  });
}

export function isAlive(pid: number): boolean {
  return HAS_PROC ? processInfo(pid) !== undefined : pidIsTaken(pid);
}

/** A negative pid names a group, and 0 as the signal only asks whether it exists. */
export function sendSignal(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}

/**
 * The members of this group and of the groups that `known` processes are in, and all that descends from them: claude
 * gives each Bash command a group of its own. Undefined where a sandbox hides the processes.
 */
export async function familyOf(group: number, known: ProcessInfo[] = []): Promise<ProcessInfo[] | undefined> {
  const all = await listProcesses();
  const living = known.filter((member) => all?.some((info) => isSame(member, info)));
  return all && familyIn(all, [group, ...living.map((member) => member.group)]);
}

/** The same for a group's leader that is not our child. Empty if it is gone, or its pid is another's by now. */
export async function familyLedBy(leader: ProcessId): Promise<ProcessInfo[] | undefined> {
  const all = isRunning(leader) ? await listProcesses() : [];
  return all && (all.some((info) => isSame(leader, info)) ? familyIn(all, [leader.pid]) : []);
}

export interface Stopping {
  /** Awaited before each signal. */
  safeMoment: () => Promise<void>;
  withoutTerm?: boolean;
  /** These are signalled once the others are gone, or have had a moment to go. */
  goesLast?: (target: ProcessId) => boolean;
}

/** TERM, a deadline, then KILL. The targets must come from a family that was listed just now. */
export async function endProcesses(targets: ProcessId[], stopping: Stopping): Promise<void> {
  let left = targets.filter(isRunning);
  for (const signal of signalsFor(stopping)) {
    if (left.length === 0) return;
    left = await signalInOrder(left, signal, stopping);
    let listedAt = performance.now();
    const deadline = listedAt + TIMERS.termGrace;
    while (left.length > 0 && performance.now() < deadline) {
      await sleep(2);
      left = left.filter(isRunning);
      if (performance.now() - listedAt > RELIST_MS) {
        left = await stillRunning(left);
        listedAt = performance.now();
      }
    }
  }
}

/** The same for the group of a child of ours, where its members cannot be listed. */
export async function endGroup(group: number, stopping: Stopping): Promise<void> {
  for (const signal of signalsFor(stopping)) {
    await stopping.safeMoment();
    if (!signalAndWake(-group, signal)) return;
    const deadline = performance.now() + TIMERS.termGrace;
    while (sendSignal(-group, 0) && performance.now() < deadline) await sleep(2);
  }
}

/** Returns those that the signal has reached. */
async function signalInOrder(targets: ProcessId[], signal: NodeJS.Signals, stopping: Stopping): Promise<ProcessId[]> {
  const reach = (target: ProcessId): boolean => isRunning(target) && signalAndWake(target.pid, signal);
  const last = targets.filter((target) => stopping.goesLast?.(target));
  await stopping.safeMoment();
  const others = targets.filter((target) => !last.includes(target)).filter(reach);
  if (last.length === 0) return others;
  const deadline = performance.now() + TIMERS.headStart;
  // A zombie counts here, since its parent has yet to learn that it has ended.
  while (others.some(({ pid }) => pidIsTaken(pid)) && performance.now() < deadline) await sleep(1);
  await stopping.safeMoment();
  return [...others, ...last.filter(reach)];
}

function signalsFor({ withoutTerm }: Stopping): NodeJS.Signals[] {
  return withoutTerm ? ["SIGKILL"] : ["SIGTERM", "SIGKILL"];
}

function signalAndWake(pid: number, signal: NodeJS.Signals): boolean {
  const sent = sendSignal(pid, signal);
  if (sent) sendSignal(pid, "SIGCONT");
  return sent;
}

function familyIn(all: ProcessInfo[], groups: number[]): ProcessInfo[] {
  const family = new Set(all.filter((candidate) => groups.includes(candidate.group)));
  for (const member of family) {
    for (const candidate of all) if (candidate.parent === member.pid) family.add(candidate);
  }
  return [...family];
}

/** A process that got the pid later has started after the date at which ours was running. */
function isSame(id: ProcessId, info: ProcessInfo): boolean {
  if (id.pid !== info.pid) return false;
  return HAS_PROC ? id.started === info.started : timeOf(info.started) <= timeOf(id.started) + CLOCK_SLACK_MS;
}

/** A sandbox refuses signals to a process outside it, which shows that there is one. */
function pidIsTaken(pid: number): boolean {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/** Of a date in UTC, ours or that of ps. Date.parse alone would take any number for a year. */
function timeOf(started: string): number {
  return /\d\d:\d\d:\d\d/.test(started) ? Date.parse(`${started.replace(" GMT", "")} GMT`) : NaN;
}

/** Early by a minute, since setting the clock moves it. */
function bootTime(): number {
  try {
    return Date.now() - (process.getBuiltinModule("node:os").uptime() + 60) * 1000;
  } catch {
    // A sandbox may hide this too.
    return 0;
  }
}
