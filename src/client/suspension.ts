import type { ShellRequest } from "../protocol/shell-request.ts";
import { sendSignal } from "../system/processes.ts";

/** A pager or an editor that we run takes a moment to stop itself. */
const SUSPENSION_MS = 100;

/**
 * Keeps Ctrl+Z from stopping us where that would suspend only a part of `ask`, or where nobody would wake us. Call
 * what it returns before giving the terminal to the REPL or a program, which the user can suspend as a job.
 */
export function resistSuspension({ interactive, shell, pid, owner }: ShellRequest): () => void {
  const stayAwake = (): void => {};
  if (!interactive) return () => {};
  if (shell.startsWith("fish")) undoSuspension();
  else if (pid === owner) process.on("SIGTSTP", stayAwake);
  else whenInGroup(owner, undoSuspension);
  return () => process.off("SIGTSTP", stayAwake);
}

/** In the shell's own process group, where fish runs a function and other shells run `$(…)`, we are no job. */
function undoSuspension(): void {
  process.on("SIGTSTP", () => setTimeout(() => sendSignal(0, "SIGCONT"), SUSPENSION_MS));
}

/** Node cannot tell its group without ps. So we see whether a signal to that group, which all others ignore, reaches us. */
function whenInGroup(group: number, act: () => void): void {
  process.once("SIGURG", act);
  sendSignal(-group, "SIGURG");
}
