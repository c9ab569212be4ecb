import { jobsOf, stoppedAmong } from "../context/jobs.ts";
import { isAlive } from "../system/processes.ts";

/** The jobs that private lines have left behind. What they print lands amid the output of later lines. */
export class PrivateJobs {
  private left: number[] = [];
  private stopped: number[] = [];

  /** For the end of each line, one at a time. Resolves to whether any of them may have printed during it. */
  async afterLine(shellPid: number, wasPrivate: boolean): Promise<boolean> {
    const { left: before, stopped: stoppedBefore } = this;
    if (before.length === 0 && !wasPrivate) return false;
    this.left = [...new Set([...before.filter(isAlive), ...(wasPrivate ? await jobsOf(shellPid) : [])])];
    this.stopped = this.left.length > 0 ? await stoppedAmong(this.left) : [];
    return before.some((pid) => !stoppedBefore.includes(pid) || !this.stopped.includes(pid));
  }

  get areRunning(): boolean {
    return this.left.length > this.stopped.length;
  }
}
