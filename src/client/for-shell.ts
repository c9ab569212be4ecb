import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { closingFields, closingFrames } from "../protocol/frames.ts";
import { type Asker, isHint, type Outcome, type Request } from "../protocol/request.ts";
import { parseShellRequest, type ShellRequest, UNREADABLE_REQUEST } from "../protocol/shell-request.ts";
import { isPrivate } from "../runtime/directory.ts";
import { usageError } from "../system/failure.ts";
import { makePrivateDirectory, PRIVATE_FILE } from "../system/files.ts";
import { shellInForeground } from "../system/foreground.ts";
import { isAlive, sendSignal } from "../system/processes.ts";
import { drive, type Driven, exitAs } from "./drive.ts";
import type { InProcess } from "./in-process.ts";
import { stdioOfProcess } from "./process-asker.ts";
import { reachHelper } from "./reach-helper.ts";
import { askResident } from "./resident.ts";
import { askThrough, connect } from "./through-helper.ts";

/** Not in the arguments, where other users could read it. */
const REQUEST_FD = 3;
const ASKER_CHECK_MS = 200;
const SUSPENSION_MS = 100;

/**
 * How to get an answer. `client`: from the shell's coprocess. `resident`: from a helper
 * that we start if there is none. Any other word is the shell's reason for giving up on its helper.
 */
type Route = string;

/** Serves a shell's request on our own stdio. What the shell itself must do, such as set $REPLY, is left in a file. */
export async function serveShell([directory = "", route = "", fd]: string[]): Promise<void> {
  const resident = route === "resident";
  const request = readShellRequest(Number(fd ?? REQUEST_FD), resident ? ownFields() : "");
  if (resident) leaveWith(request.pid);
  if (request.interactive && request.shell.startsWith("fish")) undoSuspension();
  const outcome = await answerForShell(request, directory, route);
  if (!outcome.stoppedBy && !isHint(request))
    await leaveFrames(resident ? closingFields(outcome, process.execPath) : closingFrames(outcome), directory, request);
  // If we died of Ctrl+C, the shell would throw away the line that the widget was working on.
  exitAs(request.op === "widget" ? { status: outcome.status } : outcome);
}

/** A function of fish cannot tell where its output goes. */
function ownFields(): string {
  const { stdin, stdoutIsTerminal, stderrIsTerminal, columns } = stdioOfProcess();
  const fields = {
    stdin,
    stdout: +stdoutIsTerminal,
    stderr: +stderrIsTerminal,
    columns,
    umask: process.umask().toString(8),
  };
  return Object.entries(fields)
    .map(([key, value]) => `${key}=${value}\0`)
    .join("");
}

/** `ask & kill $!` reaches only the subshell above us. */
function leaveWith(askerPid: number): void {
  setInterval(() => isAlive(askerPid) || sendSignal(process.pid, "SIGTERM"), ASKER_CHECK_MS).unref();
}

/**
 * fish cannot suspend a function, and runs us in its own process group, where nobody would wake us. A pager or an
 * editor that we run takes a moment to stop itself.
 */
function undoSuspension(): void {
  process.on("SIGTSTP", () => setTimeout(() => sendSignal(0, "SIGCONT"), SUSPENSION_MS));
}

/** In the runtime directory, or else where the shell looks next. If both fail, only $REPLY is missed. */
async function leaveFrames(frames: string, directory: string, { pid, env }: ShellRequest): Promise<void> {
  const leaveIn = (place: string): boolean => {
    try {
      if (place !== directory) makePrivateDirectory(place);
      writeFileSync(join(place, `frames.${pid}`), frames, { mode: PRIVATE_FILE });
      return true;
    } catch {
      return false;
    }
  };
  if (!isPrivate(directory) || !leaveIn(directory))
    leaveIn((await import("./in-process.ts")).lastingDirectoryFor(directory, env));
}

export function readShellRequest(fd = REQUEST_FD, moreFields = ""): ShellRequest {
  const request = parseShellRequest(Buffer.concat([Buffer.from(moreFields), readFileSync(fd)]));
  if (!request) throw usageError(UNREADABLE_REQUEST);
  return request;
}

export async function answerForShell(opening: ShellRequest, directory: string, route: Route): Promise<Driven> {
  let own: InProcess | undefined;

  async function askHelper(request: Request, asker: Asker): Promise<Outcome | undefined> {
    if (route === "resident") return askResident(directory, opening.owner, request, asker);
    const socket =
      route === "client"
        ? (await reachHelper(directory, opening.owner))?.socket
        : // A directory that is full has no room for a request, but its socket still works.
          route === "lost" && isPrivate(directory) && (await connect(join(directory, "socket")));
    return socket ? askThrough(socket, request, asker, false) : undefined;
  }

  const outcome = await drive(opening, async (request, asker) => {
    // With job control, this process is a job of its own, and the prompt checks that.
    if (!opening.interactive && !shellInForeground(opening)) asker.prompt = undefined;
    // A widget takes the answer from $REPLY.
    if (request.op === "widget") asker.out = () => {};
    const answered = await askHelper(request, asker);
    if (answered || isHint(request)) return answered ?? { status: 0 };
    own ??= (await import("./in-process.ts")).inPlaceOfHelper(directory, opening.owner, opening.env);
    return own.execute(request, asker);
  });
  await own?.close();
  return outcome;
}
