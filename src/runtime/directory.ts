import { lstatSync, mkdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pairsIn, variablesIn } from "../protocol/shell-request.ts";
import { namesIn, readIfPresent, stampOf } from "../system/files.ts";
import { sendSignal } from "../system/processes.ts";

/** A shell's directory is named cc-shell.PID.RANDOM, with an r before RANDOM if the shell has no coprocess. */
export function shellPidOf(directory: string): number | undefined {
  return Number(/^cc-shell\.(\d+)\.r?\d+$/.exec(basename(directory))?.[1]) || undefined;
}

/** Its helper is started by whichever client first needs one. */
export function hasResidentHelper(directory: string): boolean {
  return /\.r\d+$/.test(directory);
}

/** A shell and its helper tell each other things by these files, which builtins can write and test. */
export const FLAG_FILES = {
  /** The conversation is over, though the shell's pid lives on. */
  close: "close",
  /** Not empty while a background answer awaits the next prompt. */
  finished: "finished",
  /** The helper wants the hint `report` at the next prompt. */
  report: "report",
  /** Not empty while words that were typed during a turn await the next command line. */
  unsent: "unsent",
  /** One line, for $CC_STATUS. */
  status: "status",
};

/** Makes the directory if need be. False if it is not ours alone, as when another user planted it. */
export function securePrivate(directory: string): boolean {
  try {
    if (!lstatSync(directory, { throwIfNoEntry: false })) mkdirSync(directory, { mode: 0o700 });
  } catch {
    // The shell may have made it at the same moment; the check below decides.
  }
  return isPrivate(directory);
}

export function isPrivate(directory: string): boolean {
  try {
    const stats = lstatSync(directory);
    return stats.isDirectory() && stats.uid === process.getuid?.() && (stats.mode & 0o077) === 0;
  } catch {
    return false;
  }
}

/** With a pid after it, a second name for a helper's socket. */
export const SIGNED_SOCKET = "socket-of-";

export function signedSocketsIn(directory: string): string[] {
  return namesIn(directory).filter((name) => name.startsWith(SIGNED_SOCKET));
}

/** Whoever must remove the directory: the coprocess, or the client that last answered without one. */
export function keeperOf(directory: string): number | undefined {
  const pid = Number(
    readIfPresent(join(directory, "pid")) ?? signedSocketsIn(directory)[0]?.slice(SIGNED_SOCKET.length),
  );
  return pid > 1 && sendSignal(pid, 0) ? pid : undefined;
}

/** The settings and directory that an interactive shell wrote at its last prompt. */
export function publishedSettings(directory: string): Record<string, string> | undefined {
  const path = join(directory, "settings");
  return stampOf(path) && isPrivate(directory) ? variablesIn(pairsIn(readFileSync(path))) : undefined;
}
