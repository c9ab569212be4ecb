import { readFileSync } from "node:fs";
import type { Socket } from "node:net";
import { closingFields, closingFrames } from "../protocol/frames.ts";
import { REQUEST_FD } from "../protocol/messages.ts";
import { type Asker, isHint, type Outcome, type Request } from "../protocol/request.ts";
import { parseShellRequest, type ShellRequest, UNREADABLE_REQUEST } from "../protocol/shell-request.ts";
import { keeperOf } from "../runtime/directory.ts";
import { usageError } from "../system/failure.ts";
import { shellInForeground } from "../system/foreground.ts";
import { isAlive, sendSignal } from "../system/processes.ts";
import { connectIn } from "./connect.ts";
import { drive, type Driven, exitAs } from "./drive.ts";
import { FramesFile } from "./frames-file.ts";
import type { HeadStart } from "./head-start.ts";
import type { InProcess } from "./in-process.ts";
import { reachHelper } from "./reach-helper.ts";
import { askResident } from "./resident.ts";
import { resistSuspension } from "./suspension.ts";
import { askThrough } from "./through-helper.ts";

const ASKER_CHECK_MS = 200;

/**
 * How to get an answer. `client`: from the shell's coprocess. `resident`: from a helper
 * that we start if there is none. Any other word is the shell's reason for giving up on its helper.
 */
type Route = string;

/** Serves a shell's request on our own stdio. What the shell itself must do, such as set $REPLY, is left in a file. */
export async function serveShell([directory = "", route = ""]: string[], ahead?: HeadStart): Promise<void> {
  const resident = route === "resident";
  const request = readShellRequest(ahead?.bytes);
  if (resident && request.pid !== request.owner) leaveWith(request.pid);
  if (request.op === "announce" && ahead?.socket) wakeHelper(directory);
  const file = isHint(request) ? undefined : new FramesFile(directory, request);
  if (ahead?.socket) file?.prepare();
  const outcome = await answerForShell(request, directory, route, ahead?.socket);
  if (!outcome.stoppedBy)
    await file?.write(resident ? closingFields(outcome, process.execPath) : closingFrames(outcome));
  // If we died of Ctrl+C, the shell would throw away the line that the widget was working on.
  exitAs(request.op === "widget" ? { status: outcome.status } : outcome);
}

/** `ask & kill $!` reaches only the subshell above us. */
function leaveWith(askerPid: number): void {
  setInterval(() => isAlive(askerPid) || sendSignal(process.pid, "SIGTERM"), ASKER_CHECK_MS).unref();
}

/** One that was stopped would hold up the prompt, and then be replaced with its answers lost. */
function wakeHelper(directory: string): void {
  const pid = keeperOf(directory);
  if (pid) sendSignal(pid, "SIGCONT");
}

export function readShellRequest(bytes: Buffer = readFileSync(REQUEST_FD)): ShellRequest {
  const request = parseShellRequest(bytes);
  if (!request) throw usageError(UNREADABLE_REQUEST);
  return request;
}

export async function answerForShell(
  opening: ShellRequest,
  directory: string,
  route: Route,
  sentOn?: Socket,
): Promise<Driven> {
  let own: InProcess | undefined;
  const allowSuspension = resistSuspension(opening);

  async function askHelper(request: Request, asker: Asker): Promise<Outcome | undefined> {
    const resident = { directory, shellPid: opening.owner, sentOn };
    // The further requests of a REPL have no head start.
    sentOn = undefined;
    if (route === "resident") return askResident(resident, request, asker);
    const socket =
      route === "client"
        ? (await reachHelper(directory, opening.owner))?.socket
        : // A directory that is full has no room for a request, but its socket still works.
          route === "lost" && (await connectIn(directory));
    return socket ? askThrough(socket, request, asker, false) : undefined;
  }

  async function execute(request: Request, asker: Asker): Promise<Outcome> {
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
    const answered = await askHelper(request, asker);
    if (answered || isHint(request)) return answered ?? { status: 0 };
    own ??= (await import("./in-process.ts")).inPlaceOfHelper(directory, opening.owner, opening.env);
    return own.execute(request, asker);
  }

  const outcome = await drive(opening, async (request, asker) => {
    const answered = await execute(request, asker);
    if (answered.needs === "repl") allowSuspension();
    return answered;
  });
  await own?.close();
  return outcome;
}
