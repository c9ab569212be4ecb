import { processInfo } from "./processes.ts";

/**
 * Whether a process may use its terminal. A script has no job control and keeps `ask &` in the foreground group;
 * there the mark of a background job is a subshell, below `scriptPid`, that ignores SIGQUIT.
 */
export function isInForeground(pid: number, scriptPid?: number): boolean {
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
