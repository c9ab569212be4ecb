import type { Socket } from "node:net";
import { dirname } from "node:path";
import type { Asker, Outcome, Request } from "../protocol/request.ts";
import { hasResidentHelper, publishedSettings, shellPidOf } from "../runtime/directory.ts";
import { Failure, usageError } from "../system/failure.ts";
import { isAlive } from "../system/processes.ts";
import { NEVER } from "../system/waiting.ts";
import { reachHelper } from "./reach-helper.ts";
import { reachResident } from "./resident.ts";
import { askThrough } from "./through-helper.ts";

/** Asks in the conversation of the shell that this process runs below. */
export async function joinShell(request: Request, asker: Asker): Promise<Outcome> {
  const { directory, shellPid, socket } = await reachShell();
  const outcome = socket && (await askThrough(socket, request, asker, true));
  if (outcome) return outcome;
  const own = (await import("./in-process.ts")).inPlaceOfHelper(directory, shellPid, request.env);
  const variables = publishedSettings(directory) ?? request.variables;
  asker.prompt = undefined;
  return own.execute({ ...request, variables }, asker).finally(() => own.close());
}

/** There is no socket when the shell lives and its helper does not. */
export async function reachShell(): Promise<{ directory: string; shellPid: number; socket?: Socket }> {
  const path = process.env.CC_SHELL_SOCKET;
  if (!path)
    throw usageError(
      "--join works below a shell that has loaded cc-shell, and CC_SHELL_SOCKET is not set here (after cc_close, run cc_open); leave --join out for a one-off",
    );
  const directory = dirname(path);
  const shellPid = shellPidOf(directory);
  const reached = shellPid && (await reach(directory, shellPid));
  if (!reached)
    throw new Failure(
      "the shell that CC_SHELL_SOCKET names is gone, or has closed its conversation; leave --join out for a one-off",
    );
  return { directory, shellPid, ...reached };
}

async function reach(directory: string, shellPid: number): Promise<{ socket?: Socket } | undefined> {
  if (!hasResidentHelper(directory)) return reachHelper(directory, shellPid);
  return isAlive(shellPid) ? { socket: await reachResident(directory, shellPid, NEVER) } : undefined;
}
