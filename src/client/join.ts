import { writeFileSync } from "node:fs";
import type { Socket } from "node:net";
import { dirname, join } from "node:path";
import type { Asker, Outcome, Request } from "../protocol/request.ts";
import { isPrivate, keeperOf, publishedSettings, shellPidOf } from "../runtime/directory.ts";
import { Failure, usageError } from "../system/failure.ts";
import { PRIVATE_FILE } from "../system/files.ts";
import { processInfo, sendSignal } from "../system/processes.ts";
import { sleep } from "../system/waiting.ts";
import { askThrough, connect } from "./through-helper.ts";

const WAKE_MS = 10_000;
/** A shell that has only just loaded has not made its directory yet. */
const DIRECTORY_MS = 1000;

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

/** Wakes the helper if need be. There is no socket when the shell lives and its helper does not. */
export async function reachShell(): Promise<{ directory: string; shellPid: number; socket?: Socket }> {
  const path = process.env.CC_SHELL_SOCKET;
  if (!path)
    throw usageError(
      "--join works below a shell that has loaded cc-shell, and CC_SHELL_SOCKET is not set here (after cc_close, run cc_open); leave --join out for a one-off",
    );
  const directory = dirname(path);
  const shellPid = shellPidOf(directory);
  const gone = new Failure(
    "the shell that CC_SHELL_SOCKET names is gone, or has closed its conversation; leave --join out for a one-off",
  );
  const began = Date.now();
  while (shellPid && processInfo(shellPid)) {
    const waited = Date.now() - began;
    if (isPrivate(directory)) {
      const socket = await connect(path);
      const keeper = keeperOf(directory);
      if (socket || (!keeper && waited > DIRECTORY_MS)) return { directory, shellPid, socket };
      if (waited > WAKE_MS)
        throw new Failure("the shell's helper does not answer; run cc_close in that shell, and ask again");
      writeFileSync(join(directory, "wake"), "", { mode: PRIVATE_FILE });
      // Harmless to any process that has got the pid since.
      if (keeper) sendSignal(keeper, "SIGURG");
    } else if (waited > DIRECTORY_MS) break;
    await sleep(10);
  }
  throw gone;
}
