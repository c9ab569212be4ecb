// A child gets the limits of its parent, and a helper has those that its shell had when it loaded cc-shell.
import { bytesOf } from "./files.ts";
import { HAS_PROC } from "./process-table.ts";

/** prlimit's names for the rows of /proc/PID/limits, in their order. */
const RESOURCES =
  "cpu fsize data stack core rss nproc nofile memlock as locks sigpending msgqueue nice rtprio rttime".split(" ");

let ours: string | undefined;

/** The options of prlimit that give a child of ours the limits of this process. Only Linux shows them. */
export function limitsOf(pid: number): string[] {
  const theirs = HAS_PROC ? tableOf(pid) : "";
  if (!theirs || theirs === (ours ??= tableOf(process.pid))) return [];
  const ourRows = rowsOf(ours);
  return rowsOf(theirs).flatMap(([soft, hard], row) => {
    const name = RESOURCES[row];
    const [ourSoft, ourHard] = ourRows[row] ?? [];
    // Node raises its own limit on open files as far as it may, and so does claude.
    const isSame = hard === ourHard && (soft === ourSoft || name === "nofile");
    return !name || isSame || sizeOf(hard) > sizeOf(ourHard) ? [] : `--${name}=${soft}:${hard}`;
  });
}

function tableOf(pid: number): string {
  return bytesOf(`/proc/${pid}/limits`).toString();
}

function rowsOf(table: string): string[][] {
  return Array.from(table.matchAll(/ (\d+|unlimited) +(\d+|unlimited) /g), (match) => match.slice(1));
}

function sizeOf(limit: string | undefined): number {
  return limit === "unlimited" ? Infinity : Number(limit);
}
