import { stoppedAmong } from "../context/jobs.ts";
import { HAS_PROC, listProcesses, type ProcessId } from "../system/process-table.ts";
import { isAlive } from "../system/processes.ts";

/** The jobs that private lines have left behind. What they print lands amid the output of later lines. */
export class PrivateJobs {
  private left: number[] = [];
  private stopped: number[] = [];

  /**
   * For the end of each line, one at a time. `privateSince` is the time at which it began, if it was private. Resolves
   * to whether any of the jobs may have printed during it.
   */
  async afterLine(shellPid: number, privateSince: number | undefined): Promise<boolean> {
    const { left: before, stopped: stoppedBefore } = this;
    if (before.length === 0 && !privateSince) return false;
    this.left = [
      ...new Set([...before.filter(isAlive), ...(privateSince ? await leftSince(shellPid, privateSince) : [])]),
    ];
    this.stopped = this.left.length > 0 ? await stoppedAmong(this.left) : [];
    return before.some((pid) => !stoppedBefore.includes(pid) || !this.stopped.includes(pid));
  }

  get areRunning(): boolean {
    return this.left.length > this.stopped.length;
  }
}

/** By the terminal and the time, since a process such as that of `(command &)` is no longer the shell's child. */
async function leftSince(shellPid: number, time: number): Promise<number[]> {
  const processes = (await listProcesses()) ?? [];
  const shell = processes.find(({ pid }) => pid === shellPid);
  return processes
    .filter(
      ({ group, terminalGroup }) =>
        terminalGroup === shell?.terminalGroup && ![terminalGroup, shell.group].includes(group),
    )
    .filter((one) => latestStartOf(one) >= time)
    .map(({ pid }) => pid);
}

/** Linux counts in hundredths of a second from the boot, and ps in whole seconds. */
function latestStartOf({ started }: ProcessId): number {
  if (!HAS_PROC) return Date.parse(`${started} UTC`) + 1000;
  return Date.now() - process.getBuiltinModule("node:os").uptime() * 1000 + Number(started) * 10 + 50;
}
