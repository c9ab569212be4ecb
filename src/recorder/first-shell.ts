// The shell that the terminal started waits in its rc file for as long as we run, and reads these lines from us.
import { readlinkSync, writeSync } from "node:fs";
import { HAS_PROC } from "../system/process-table.ts";

const REPORT_FD = 3;
const LOOK_MS = 200;

/** `cd` to a directory, `exit` with a status, go on as a `plain` shell for a reason, or do that and `say` the reason. */
export function tellFirstShell(order: "cd" | "exit" | "plain" | "say", detail: string | number): void {
  try {
    writeSync(REPORT_FD, `${order} ${String(detail).replaceAll("\n", " ")}\n`);
  } catch {
    // It is gone, and the hang-up follows.
  }
}

/** A terminal opens a new tab in the directory of the shell that it started, so that one follows the recorded one. */
export class DirectoryFollower {
  private directory = "";
  private shellPid: number | undefined;
  private isAboutToLook = false;

  atPrompt(shellPid: number, directory: string): void {
    this.shellPid = shellPid;
    this.follow(directory);
  }

  /** A line such as `cd app && npm start` comes to no prompt for a long while. */
  noteActivity(): void {
    if (!HAS_PROC || this.isAboutToLook || !this.shellPid) return;
    this.isAboutToLook = true;
    setTimeout(() => this.look(), LOOK_MS);
  }

  private look(): void {
    this.isAboutToLook = false;
    try {
      this.follow(readlinkSync(`/proc/${this.shellPid}/cwd`));
    } catch {
      // That was a nested shell, which has ended.
    }
  }

  private follow(directory: string): void {
    if (directory !== this.directory) tellFirstShell("cd", directory);
    this.directory = directory;
  }
}
