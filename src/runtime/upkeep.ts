import { linkSync, lstatSync, rmSync, writeFileSync } from "node:fs";
import { readdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { makePrivateDirectory, PRIVATE_FILE } from "../system/files.ts";
import { guardDirectory } from "../system/guard.ts";
import { isAlive } from "../system/processes.ts";
import { isPrivate, keeperOf, shellPidOf, SIGNED_SOCKET, signedSocketsIn } from "./directory.ts";

/** Takes on the duty of removing the directory when the shell ends. False if it cannot be written to. */
export function keep(directory: string, shellPid: number): boolean {
  try {
    makePrivateDirectory(directory);
    writeFileSync(join(directory, "pid"), `${process.pid}\n`, { mode: PRIVATE_FILE });
  } catch {
    return false;
  }
  guardDirectory(directory, shellPid);
  return true;
}

/** Gives the socket a second name that has our pid in it. A cleaner leaves that, so even a stuck helper is found. */
export function signSocket(directory: string): void {
  try {
    for (const name of signedSocketsIn(directory)) rmSync(join(directory, name));
    linkSync(join(directory, "socket"), join(directory, `${SIGNED_SOCKET}${process.pid}`));
  } catch {
    // Not every file system links sockets, and the pid file serves nearly always.
  }
}

/** Removes what shells left that ended without a helper. */
export async function sweepBeside(directory: string, days: number): Promise<void> {
  for (const name of await readdir(dirname(directory))) {
    const path = join(dirname(directory), name);
    const shellPid = shellPidOf(path);
    // In another pid namespace, or on another machine, a live shell would look dead. So only what is old goes.
    const stale = shellPid && isPrivate(path) && Date.now() - lstatSync(path).mtimeMs > days * 24 * 3600 * 1000;
    if (stale && !isAlive(shellPid) && !keeperOf(path)) await rm(path, { recursive: true, force: true });
  }
}
