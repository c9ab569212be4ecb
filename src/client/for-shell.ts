import { readFileSync } from "node:fs";
import type { Socket } from "node:net";
import { join } from "node:path";
import { closingFrames } from "../protocol/frames.ts";
import { parseShellRequest, type ShellRequest, UNREADABLE_REQUEST } from "../protocol/shell-request.ts";
import { isPrivate } from "../runtime/directory.ts";
import { usageError } from "../system/failure.ts";
import { writeAtomically } from "../system/files.ts";
import { shellInForeground } from "../system/foreground.ts";
import { drive, type Driven, exitAs } from "./drive.ts";
import type { InProcess } from "./in-process.ts";
import { reachHelper } from "./reach-helper.ts";
import { askThrough, connect } from "./through-helper.ts";

/** Not in the arguments, where other users could read it. */
const REQUEST_FD = 3;

/**
 * How to get an answer. `client`: from the shell's coprocess. `resident`: from a helper
 * that we start if there is none. Any other word is the shell's reason for giving up on its helper.
 */
type Route = string;

/** Serves a shell's request on our own stdio. What the shell itself must do, such as set $REPLY, is left in a file. */
export async function serveShell([directory = "", route = ""]: string[]): Promise<void> {
  const request = readShellRequest();
  const outcome = await answerForShell(request, directory, route);
  if (!outcome.stoppedBy) await leaveFrames(closingFrames(outcome), directory, request);
  // If we died of Ctrl+C, the shell would throw away the line that the widget was working on.
  exitAs(request.op === "widget" ? { status: outcome.status } : outcome);
}

/** In the runtime directory, or else where the shell looks next. If both fail, only $REPLY is missed. */
async function leaveFrames(frames: string, directory: string, { pid, env }: ShellRequest): Promise<void> {
  const leaveIn = (place: string): boolean => {
    try {
      writeAtomically(join(place, `frames.${pid}`), frames);
      return true;
    } catch {
      return false;
    }
  };
  if (!isPrivate(directory) || !leaveIn(directory))
    leaveIn((await import("./in-process.ts")).lastingDirectoryFor(directory, env));
}

export function readShellRequest(): ShellRequest {
  const request = parseShellRequest(readFileSync(REQUEST_FD));
  if (!request) throw usageError(UNREADABLE_REQUEST);
  return request;
}

export async function answerForShell(opening: ShellRequest, directory: string, route: Route): Promise<Driven> {
  let own: InProcess | undefined;

  async function helperSocket(signal: AbortSignal): Promise<Socket | undefined> {
    if (route === "client") return (await reachHelper(directory, opening.owner))?.socket;
    // A directory that is full has no room for a request, but its socket still works.
    if (route !== "resident" && route !== "lost") return undefined;
    const socket = isPrivate(directory) ? await connect(join(directory, "socket")) : undefined;
    if (socket || route === "lost") return socket;
    return (await import("./resident.ts")).startResidentHelper(directory, opening.owner, signal);
  }

  const outcome = await drive(opening, async (request, asker) => {
    // With job control, this process is a job of its own, and the prompt checks that.
    if (!opening.interactive && !shellInForeground(opening)) asker.prompt = undefined;
    // A widget takes the answer from $REPLY.
    if (request.op === "widget") asker.out = () => {};
    const socket = await helperSocket(asker.signal);
    const answered = socket && (await askThrough(socket, request, asker, false));
    if (answered) return answered;
    own ??= (await import("./in-process.ts")).inPlaceOfHelper(directory, opening.owner, opening.env);
    return own.execute(request, asker);
  });
  await own?.close();
  return outcome;
}
