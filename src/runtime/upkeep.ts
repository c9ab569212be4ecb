import { lstatSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Environment } from "../protocol/environment.ts";
import { stateDirectory } from "../settings/paths.ts";
import { makePrivateDirectory, namesIn, PRIVATE_FILE } from "../system/files.ts";
import { guardDirectory } from "../system/guard.ts";
import { sendSignal } from "../system/processes.ts";
import { isPrivate, keeperOf, shellPidOf } from "./directory.ts";

/** Where a shell's state goes when it has no usable runtime directory. */
export function fallbackDirectoryFor(directory: string, env: Environment): string {
  const fallbackDirectory = join(stateDirectory(env), "shells", basename(directory));
  makePrivateDirectory(fallbackDirectory);
  return fallbackDirectory;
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
