import { basename } from "node:path";
import { Failure } from "../system/failure.ts";
import { HAS_PROC, procStat } from "../system/process-table.ts";
import { psRows } from "../system/ps.ts";
import { unlessAborted } from "../system/waiting.ts";

export interface ShellProcess {
  name: string;
  /** Such as /dev/pts/3. */
  tty: string;
  /** The shell, and those of its ancestors that are on the same tty. */
  lineage: number[];
  /** The name of the program that made the tty: the nearest ancestor that is not on it. */
  host: string;
}

interface Entry {
  name: string;
  parent: number;
  /** Empty for none. */
  tty: string;
}

type Lookup = (pid: number) => Entry | undefined;

/** Goes by ancestry: a terminal's variables are inherited by every editor and emulator that is started from it. */
export async function inspectShell(pid: number, signal: AbortSignal): Promise<ShellProcess> {
  return describeShell(pid, HAS_PROC ? fromProc : await fromPs(signal));
}

export function describeShell(pid: number, lookup: Lookup): ShellProcess {
  const shell = lookup(pid);
  if (!shell?.tty) throw new Failure("this shell has no terminal");
  const lineage = [pid];
  let above = shell.parent;
  let entry = lookup(shell.parent);
  while (entry?.tty === shell.tty && !lineage.includes(above)) {
    lineage.push(above);
    above = entry.parent;
    entry = lookup(entry.parent);
  }
  return { name: shell.name, tty: shell.tty, lineage, host: entry?.name ?? "" };
}

function fromProc(pid: number): Entry | undefined {
  const stat = procStat(pid);
  const [, parent, , , device] = stat?.fields ?? [];
  return stat && { name: stat.name, parent: Number(parent), tty: pathOf(Number(device)) };
}

/** Linux gives pseudo-terminals the major number 136, and splits the minor number around it. */
function pathOf(device: number): string {
  if (device === 0) return "";
  if (((device >> 8) & 0xfff) !== 136) return `device ${device}`;
  return `/dev/pts/${(device & 0xff) | ((device >>> 12) & 0xfff00)}`;
}

export async function fromPs(signal: AbortSignal): Promise<Lookup> {
  const rows = await unlessAborted(psRows(["pid", "ppid", "tty", "comm"]), signal);
  if (!rows) throw new Failure("ps cannot run here, so this shell's terminal is not known");
  const entries = new Map<number, Entry>();
  for (const row of rows) {
    const [, pid, parent, tty, command] = /^\s*(\d+)\s+(\d+)\s+(\S+)\s+(.*)/.exec(row) ?? [];
    if (!tty || !command) continue;
    const entry = { name: basename(command), parent: Number(parent), tty: tty.startsWith("?") ? "" : `/dev/${tty}` };
    entries.set(Number(pid), entry);
  }
  return (pid) => entries.get(pid);
}
