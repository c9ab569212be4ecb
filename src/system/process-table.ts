// Where facts about processes come from. Slim Linux images have no ps, and macOS has no /proc.
import { readdirSync, readFileSync } from "node:fs";
import { psRows } from "./ps.ts";

/** Pids are reused, so a process that we may signal later is known by its start too. */
export interface ProcessId {
  pid: number;
  /** On Linux its start in clock ticks. Elsewhere a date at which it was running, as near its start as is known. */
  started: string;
}

export interface ProcessInfo extends ProcessId {
  parent: number;
  group: number;
  /** The foreground group of its terminal; not positive when it has none. */
  terminalGroup: number;
  ignoresQuit: boolean;
}

export const HAS_PROC = process.platform === "linux";
const QUIT_BIT = 4n;

let latest: ProcessInfo[] | undefined;

/** All live processes. Undefined where a sandbox hides them. */
export async function listProcesses(): Promise<ProcessInfo[] | undefined> {
  if (HAS_PROC) return readdirSync("/proc").map(Number).filter(Number.isInteger).flatMap(fromProc);
  return (latest = await fromPs());
}

/** Brings `processInfo` up to date. False where a sandbox hides the processes. */
export async function refreshProcessInfo(): Promise<boolean> {
  return HAS_PROC || (await listProcesses()) !== undefined;
}

export function hasProcessInfo(): boolean {
  return HAS_PROC || latest !== undefined;
}

/** It never waits, so without /proc it answers from the latest list. */
export function processInfo(pid: number): ProcessInfo | undefined {
  return HAS_PROC ? fromProc(pid)[0] : latest?.find((info) => info.pid === pid);
}

function fromProc(pid: number): ProcessInfo[] {
  const fields = procStat(pid)?.fields ?? [];
  const [state, parent, group, , , terminalGroup] = fields;
  return describe([String(pid), state, parent, group, terminalGroup, fields[30], fields[19]]);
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

export async function fromPs(): Promise<ProcessInfo[] | undefined> {
  return (await psRows(["pid", "state", "ppid", "pgid", "tpgid", "lstart"]))?.flatMap((row) => {
    const fields = row.trim().split(/\s+/);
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
