import { writeFileSync } from "node:fs";
import type { Socket } from "node:net";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isPrivate, keeperOf, shellPidOf } from "../helper/runtime-directory.ts";
import { publishedSettings } from "../helper/shell-context.ts";
import { askThrough, connect } from "../socket/relay-client.ts";
import { Failure, usageError } from "../system/failure.ts";
import { PRIVATE_FILE } from "../system/files.ts";
import { processInfo, sendSignal } from "../system/processes.ts";
import type { Execute } from "../terminal/drive.ts";

const WAKE_MS = 10_000;
/** A shell that has only just loaded has not made its directory yet. */
const DIRECTORY_MS = 1000;

/** Asks in the conversation of the shell that this process runs below. */
export function joinShell(): Execute {
  return async (request, caller) => {
    const { directory, shellPid, socket } = await reachShell();
    if (socket) return askThrough(socket, request, caller, true);
    const local = (await import("./local-host.ts")).standInHost(directory, shellPid, request.env);
    const variables = publishedSettings(directory) ?? request.variables;
    caller.prompt = undefined;
    return local.execute({ ...request, variables }, caller).finally(() => local.close());
  };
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
  const began = performance.now();
  while (shellPid && processInfo(shellPid)) {
    const waited = performance.now() - began;
    if (isPrivate(directory)) {
      const socket = await connect(path).catch(() => undefined);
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
