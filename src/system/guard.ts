import { type ChildProcess, spawn } from "node:child_process";
import type { Socket } from "node:net";
import { packagePath } from "./package-root.ts";

/** Talks to shell/guard.sh, which cleans up after this process if it is killed. */
let guard: { child: ChildProcess; exited: Promise<unknown> } | undefined;
const guarded = new Map<object, number[]>();
const refreshLocks = new Set<string>();

/** Replaces the process groups that are guarded for `owner`. */
export function guardGroups(owner: object, groups: number[]): void {
  if (groups.length > 0) guarded.set(owner, groups);
  else guarded.delete(owner);
  tell(`groups ${[...new Set([...guarded.values()].flat())].join(" ")}`);
}

/** The guard signals nothing while a claude holds this lock to refresh its login. */
export function guardRefreshLock(path: string): void {
  if (refreshLocks.has(path) || path.includes("\n")) return;
  refreshLocks.add(path);
  tell(`lock ${path}`);
}

/** The directory outlives this process, for the next helper, and goes with the shell. */
export function guardDirectory(directory: string, shellPid: number): void {
  tell(`directory ${shellPid} ${directory}`);
}

/** For a process that has cleaned up after itself. */
export async function dismissGuard(): Promise<void> {
  if (!guard) return;
  guard.child.ref();
  guard.child.kill("SIGKILL");
  await guard.exited;
}

function tell(line: string): void {
  if (!guard) {
    const child = spawn("/bin/sh", [packagePath("shell", "guard.sh"), String(process.pid)], {
      cwd: "/",
      detached: true,
      stdio: ["pipe", "ignore", "ignore"],
    });
    child.unref();
    (child.stdin as Socket | undefined)?.on("error", () => {}).unref();
    guard = { child, exited: new Promise((resolve) => child.on("exit", resolve).on("error", resolve)) };
  }
  guard.child.stdin?.write(`${line}\n`);
}
