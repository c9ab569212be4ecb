import { readdirSync, readFileSync } from "node:fs";
import { TIMERS } from "./timers.ts";
import { sleep } from "./waiting.ts";

/** Pids are reused, so a process that we may signal later is known by its start time too. */
export interface ProcessId {
  pid: number;
  started: string;
}

export interface ProcessInfo extends ProcessId {
  parent: number;
  group: number;
  /** The foreground group of its terminal; not positive when it has none. */
  terminalGroup: number;
  ignoresQuit: boolean;
}

const QUIT_BIT = 4n;

/** Live processes: all, or the one given. Slim Linux images have no ps, and macOS has no /proc. */
export const listProcesses: (pid?: number) => ProcessInfo[] = process.platform === "linux" ? fromProc : fromPs;

export function processInfo(pid: number): ProcessInfo | undefined {
  return listProcesses(pid)[0];
}

export function identify(pid: number): ProcessId {
  return { pid, started: processInfo(pid)?.started ?? "" };
}

export function isRunning({ pid, started }: ProcessId): boolean {
  return processInfo(pid)?.started === started;
}

/** A negative pid names a group, and 0 as the signal only asks whether it exists. */
export function sendSignal(pid: number, signal: NodeJS.Signals | 0): boolean {
  try {
    return process.kill(pid, signal);
  } catch {
    return false;
  }
}

/** These groups' members and all that descends from them: claude gives each Bash command a group of its own. */
export function familyOf(...groups: number[]): ProcessInfo[] {
  const all = listProcesses();
  const family = new Set(all.filter((candidate) => groups.includes(candidate.group)));
  for (const member of family) {
    for (const candidate of all) if (candidate.parent === member.pid) family.add(candidate);
  }
  return [...family];
}

/** TERM, a deadline, then KILL. */
export async function endProcesses(targets: ProcessId[]): Promise<void> {
  let left = targets.filter(isRunning);
  for (const signal of ["SIGTERM", "SIGKILL"] as const) {
    for (const { pid } of left) if (sendSignal(pid, signal)) sendSignal(pid, "SIGCONT");
    const deadline = performance.now() + TIMERS.termGrace;
    while (left.length > 0 && performance.now() < deadline) {
      await sleep(2);
      left = left.filter(isRunning);
    }
  }
}

function fromProc(only?: number): ProcessInfo[] {
  const pids = only ? [only] : readdirSync("/proc").map(Number).filter(Number.isInteger);
  return pids.flatMap((pid) => {
    const fields = procStat(pid)?.fields ?? [];
    const [state, parent, group, , , terminalGroup] = fields;
    return describe([String(pid), state, parent, group, terminalGroup, fields[30], fields[19]]);
  });
}

/** On Linux: a process's name, and the fields of its stat file from the state on. Undefined once it is gone. */
export function procStat(pid: number): { name: string; fields: string[] } | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, "utf8");
    const end = stat.lastIndexOf(")");
    return { name: stat.slice(stat.indexOf("(") + 1, end), fields: stat.slice(end + 2).split(" ") };
  } catch {
    return undefined;
  }
}

export function fromPs(only?: number): ProcessInfo[] {
  const columns = ["pid", "state", "ppid", "pgid", "tpgid", "lstart"].flatMap((name) => ["-o", `${name}=`]);
  // Loaded here, since the client starts for every question and on Linux never needs it.
  const { spawnSync } = process.getBuiltinModule("node:child_process");
  const { stdout } = spawnSync("/bin/ps", [...(only ? ["-p", String(only)] : ["-A"]), ...columns], {
    env: { LC_ALL: "C", TZ: "UTC" },
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  return (stdout ?? "").split("\n").flatMap((line) => {
    const fields = line.trim().split(/\s+/);
    // macOS does not report ignored signals.
    return describe([...fields.slice(0, 5), "0", fields.slice(5).join(" ")]);
  });
}

function describe([pid, state, parent, group, terminalGroup, ignored, started]: (string | undefined)[]): ProcessInfo[] {
  if (!started || state?.startsWith("Z")) return [];
  return [
    {
      pid: Number(pid),
      parent: Number(parent),
      group: Number(group),
      terminalGroup: Number(terminalGroup),
      ignoresQuit: (BigInt(ignored ?? 0) & QUIT_BIT) !== 0n,
      started,
    },
  ];
}
