import { failureStatusFor } from "../ask/options/parse.ts";
import { hasResidentHelper, isPrivate } from "../runtime/directory.ts";
import { Failure, usageError } from "../system/failure.ts";
import { isAlive } from "../system/processes.ts";
import { NEVER } from "../system/waiting.ts";
import { Answerer } from "./answerer.ts";
import { reachHelper, shellAbove } from "./reach-helper.ts";

const GONE =
  "the shell that CC_SHELL_SOCKET names is gone, or has closed its conversation; leave --join out for a one-off";

/** Answers in the conversation of the shell that this process runs below. */
export function joinShell(args: string[] = []): Answerer {
  const gone = (): Failure => new Failure(GONE, failureStatusFor(args));
  if (!process.env.CC_SHELL_SOCKET)
    throw usageError(
      "--join works below a shell that has loaded cc-shell, and CC_SHELL_SOCKET is not set here (after cc_close, run cc_open); leave --join out for a one-off",
    );
  const shell = shellAbove();
  if (!shell || !isAlive(shell.pid)) throw gone();
  return new Answerer(async () => {
    const socket = await reachHelper(shell, NEVER);
    const isOpen = hasResidentHelper(shell.directory) || isPrivate(shell.directory);
    if (!socket && !(isOpen && isAlive(shell.pid))) throw gone();
    return socket;
  }, shell);
}
