import { lstatSync, mkdirSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Environment } from "../claude/launch.ts";
import { stateDirectory } from "../settings/paths.ts";
import { makePrivateDirectory, namesIn, PRIVATE_FILE, readIfPresent } from "../system/files.ts";
import { guardDirectory } from "../system/guard.ts";
import { sendSignal } from "../system/processes.ts";

/** A shell's directory is named cc-shell.PID.RANDOM. */
export function shellPidOf(directory: string): number | undefined {
  return Number(/^cc-shell\.(\d+)\.\d+$/.exec(basename(directory))?.[1]) || undefined;
}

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

/** Where a shell's state goes when it has no usable runtime directory. */
export function refugeFor(directory: string, env: Environment): string {
  const refuge = join(stateDirectory(env), "shells", basename(directory));
  makePrivateDirectory(refuge);
  return refuge;
}

/** The coprocess, or whoever stood in for it last. */
export function keeperOf(directory: string): number | undefined {
  const pid = Number(readIfPresent(join(directory, "pid")));
  return pid > 1 && sendSignal(pid, 0) ? pid : undefined;
}

/** Takes on the duty of removing the directory when the shell ends. */
export function keep(directory: string, shellPid: number): void {
  writeFileSync(join(directory, "pid"), `${process.pid}\n`, { mode: PRIVATE_FILE });
  guardDirectory(directory, shellPid);
}

/** Removes what shells left whose every process was killed at once. */
export function sweepBeside(directory: string): void {
  for (const name of namesIn(dirname(directory))) {
    const path = join(dirname(directory), name);
    const shellPid = shellPidOf(path);
    // In another pid namespace a live shell would look dead, so only what has lain for a day goes.
    const stale = shellPid && isPrivate(path) && Date.now() - lstatSync(path).mtimeMs > 24 * 3600 * 1000;
    if (stale && !sendSignal(shellPid, 0) && !keeperOf(path)) rmSync(path, { recursive: true, force: true });
  }
}
