import { hasProcessInfo, processInfo, refreshProcessInfo } from "./process-table.ts";

const OWNS_TERMINAL = 'open TTY, "<", "/dev/tty" or exit 1; exit(POSIX::tcgetpgrp(fileno TTY) != getpgrp)';

/**
 * Whether a process may use its terminal. A script has no job control and keeps `ask &` in the foreground group;
 * there the mark of a background job is a subshell, below `scriptPid`, that ignores SIGQUIT.
 *
 * Without /proc it goes by the latest list of processes, and is true if there is none. So it is not enough for a
 * prompt, which asks `ownsTerminal`.
 */
export function isInForeground(pid: number, scriptPid?: number): boolean {
  if (!hasProcessInfo()) return true;
  let info = processInfo(pid);
  if (!info || info.group !== info.terminalGroup) return false;
  for (; scriptPid && info && info.pid !== scriptPid && info.parent > 0; info = processInfo(info.parent)) {
    if (info.ignoresQuit) return false;
  }
  return true;
}

export function shellInForeground({
  pid,
  owner,
  interactive,
}: {
  pid: number;
  owner: number;
  interactive: boolean;
}): boolean {
  return isInForeground(pid, interactive ? undefined : owner);
}

/** What an asker says once the list of processes is up to date. */
export async function inForegroundNow(asker: { inForeground(): boolean }): Promise<boolean> {
  await refreshProcessInfo();
  return asker.inForeground();
}

/** Whether this process is surely in the foreground. Node has no tcgetpgrp, but every Mac has perl. */
export async function ownsTerminal(): Promise<boolean> {
  if (await refreshProcessInfo()) return isInForeground(process.pid);
  const { spawn } = process.getBuiltinModule("node:child_process");
  return new Promise<boolean>((resolve, reject) => {
    spawn("/usr/bin/perl", ["-MPOSIX", "-e", OWNS_TERMINAL], { cwd: "/", env: {}, stdio: "ignore" })
      .on("exit", (status) => resolve(status === 0))
      .on("error", reject);
  }).catch(() => false);
}
