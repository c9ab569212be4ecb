import { spawn, type StdioOptions } from "node:child_process";
import { openSync, readdirSync } from "node:fs";
import { rmdir } from "node:fs/promises";
import type { Socket } from "node:net";
import { join } from "node:path";
import { securePrivate } from "../runtime/directory.ts";
import { lock } from "../system/lock.ts";
import { installPath } from "../system/package-root.ts";
import { sleep } from "../system/waiting.ts";
import { connectIn } from "./connect.ts";

const START_MS = 10_000;
/** The same as in shell/waiter.sh, which says why. */
const SET_ASIDE = /^(NODE_OPTIONS|NODE_EXTRA_CA_CERTS|MALLOC_MMAP_THRESHOLD_)$/;

/** Starts a helper for a shell that has no coprocess. It ends with that shell. Undefined if it does not come up. */
export async function startResidentHelper(
  directory: string,
  shellPid: number,
  signal: AbortSignal,
): Promise<Socket | undefined> {
  if (!securePrivate(directory)) return undefined;
  // Both ends of a pipeline may find no helper at the same moment.
  const unlock = await lock(join(directory, "starting"), signal);
  try {
    let socket = await connectIn(directory);
    if (socket) return socket;
    const env = Object.entries(process.env).map(
      ([name, value]) => [name.replace(SET_ASIDE, "__cc_aside_$&"), value] as const,
    );
    const helper = spawn(
      process.execPath,
      [join(installPath(), "dist", "helper.js"), directory, String(shellPid), "resident"],
      {
        cwd: "/",
        env: { ...Object.fromEntries(env), MALLOC_MMAP_THRESHOLD_: "262144", CC_SHELL_LOADED_IN: process.env.PWD },
        detached: true,
        stdio: nothingInherited(),
      },
    );
    let ended = false;
    helper
      .on("exit", () => (ended = true))
      .on("error", () => (ended = true))
      .unref();
    for (
      const deadline = Date.now() + START_MS;
      !socket && !ended && Date.now() < deadline;
      socket = await connectIn(directory)
    )
      await sleep(3);
    if (!socket) helper.kill("SIGKILL");
    return socket;
  } finally {
    unlock();
    // A window that is closed just now hangs the helper up before it has left the terminal, or come to keep the directory.
    if (signal.aborted) await rmdir(directory).catch(() => {});
  }
}

/**
 * Whatever the shell has open, such as a lock or the end of a pipe, the helper must not hold for its whole life. Node
 * sees to that only for the first sixteen descriptors.
 */
function nothingInherited(): StdioOptions {
  const open = readdirSync("/dev/fd").map(Number);
  const nothing = openSync("/dev/null", "r+");
  return Array.from({ length: Math.max(...open) + 1 }, (_, fd) => (fd > 15 && open.includes(fd) ? nothing : "ignore"));
}
