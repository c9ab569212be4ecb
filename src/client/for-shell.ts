import { readFileSync } from "node:fs";
import { closingFields, closingFrames } from "../protocol/frames.ts";
import { REQUEST_FD } from "../protocol/messages.ts";
import { type Execute, isHint } from "../protocol/request.ts";
import { parseShellRequest, type ShellRequest, UNREADABLE_REQUEST } from "../protocol/shell-request.ts";
import { usageError } from "../system/failure.ts";
import { shellInForeground } from "../system/foreground.ts";
import { isAlive, sendSignal } from "../system/processes.ts";
import { Answerer, type FindHelper } from "./answerer.ts";
import { connectIn } from "./connect.ts";
import { drive, exitAs } from "./drive.ts";
import { FramesFile } from "./frames-file.ts";
import type { HeadStart } from "./head-start.ts";
import { reachHelper, signalHelper } from "./reach-helper.ts";
import { resistSuspension } from "./suspension.ts";

const ASKER_CHECK_MS = 200;

/**
 * Serves a shell's request on our own stdio. What the shell itself must do, such as set $REPLY, is left in a file.
 * `reason` is why the shell runs us: it has a `resident` helper, the request needs the `client`, its directory is
 * `lost`, or its helper is `dead` or `stuck`.
 */
export async function serveShell([directory = "", reason = ""]: string[], ahead?: HeadStart): Promise<void> {
  const resident = reason === "resident";
  const request = parseShellRequest(ahead?.bytes ?? readFileSync(REQUEST_FD));
  if (!request) throw usageError(UNREADABLE_REQUEST);
  if (resident && request.pid !== request.owner) leaveWith(request.pid);
  // A helper that was stopped would hold up the prompt, and then be replaced with its answers lost.
  if (request.op === "announce" && ahead?.socket) signalHelper(directory, "SIGCONT");
  const file = isHint(request) ? undefined : new FramesFile(directory, request);
  if (ahead?.socket) file?.prepare();

  const shell = { directory, pid: request.owner };
  const findHelper: FindHelper = async (_, signal) => {
    if (resident || reason === "client") return reachHelper(shell, signal);
    // A directory that is full has no room for a request, but its socket still works.
    return reason === "lost" ? connectIn(directory) : undefined;
  };
  const answerer = new Answerer(findHelper, shell);
  answerer.headStart = ahead?.socket;
  const execute = onShellsTerminal(request, answerer.execute);
  ahead?.releaseCtrlZ();
  const outcome = await drive(request, execute);
  await answerer.close();
  // The other shells do this themselves, but fish cannot read without waiting.
  if (resident && outcome.command && request.editable) (await import("./typed-ahead.ts")).discardTypedAhead();
  if (!outcome.stoppedBy)
    await file?.write(resident ? closingFields(outcome, process.execPath) : closingFrames(outcome));
  // After the ticket and the name, `describe` has the operation that it goes on with.
  const op = request.op === "describe" ? request.args[2] : request.op;
  // The shell would draw its prompt over the end of the answer.
  if (op === "ran" && outcome.stoppedBy === "SIGINT") process.stderr.write("\n");
  // If we died of Ctrl+C, the shell would throw away the widget's line, or the rest of its prompt hooks.
  exitAs(op === "widget" || op === "ran" ? { status: outcome.status } : outcome);
}

/** `ask & kill $!` reaches only the subshell above us. */
function leaveWith(askerPid: number): void {
  setInterval(() => isAlive(askerPid) || sendSignal(process.pid, "SIGTERM"), ASKER_CHECK_MS).unref();
}

function onShellsTerminal(opening: ShellRequest, execute: Execute): Execute {
  const allowSuspension = resistSuspension(opening);
  return async (request, asker) => {
    // With job control, this process is a job of its own, and the prompt checks that.
    if (!opening.interactive && !shellInForeground(opening)) asker.prompt = undefined;
    // A widget takes the answer from $REPLY.
    if (request.op === "widget") asker.out = () => {};
    const runProgram = asker.runProgram?.bind(asker);
    if (runProgram) {
      asker.runProgram = (program) => {
        allowSuspension();
        return runProgram(program);
      };
    }
    const outcome = await execute(request, asker);
    if (outcome.needs === "repl") allowSuspension();
    return outcome;
  };
}
