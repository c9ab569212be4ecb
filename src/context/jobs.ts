import { HAS_PROC, listProcesses, procStat } from "../system/process-table.ts";
import { psRows } from "../system/ps.ts";

/** Whether a job of the shell is running in the background, where it can print amid any command's output. */
export async function hasBackgroundJob(shellPid: number): Promise<boolean> {
  const processes = (await listProcesses()) ?? [];
  const shell = processes.find(({ pid }) => pid === shellPid);
  // Where the helper cannot leave the terminal, it looks like a job itself.
  const ownGroup = processes.find(({ pid }) => pid === process.pid)?.group;
  const jobs = processes
    .filter(({ parent, terminalGroup }) => parent === shellPid && terminalGroup === shell?.terminalGroup)
    .filter(({ group, terminalGroup }) => ![terminalGroup, shell?.group, ownGroup].includes(group));
  if (jobs.length === 0) return false;
  const stopped = await stoppedAmong(jobs.map(({ pid }) => pid));
  return jobs.some(({ pid }) => !stopped.includes(pid));
}

export async function stoppedAmong(pids: number[]): Promise<number[]> {
  if (HAS_PROC) return pids.filter((pid) => procStat(pid)?.fields[0] === "T");
  const rows = (await psRows(["pid", "state"])) ?? [];
  const stopped = rows.filter((row) => /^\s*\d+\s+T/.test(row)).map((row) => parseInt(row));
  return pids.filter((pid) => stopped.includes(pid));
}
