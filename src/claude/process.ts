import type { ChildProcessWithoutNullStreams } from "node:child_process";
import { finished } from "node:stream/promises";
import { execa } from "execa";
import { causeOf, codeOf } from "../system/failure.ts";
import { guardGroups } from "../system/guard.ts";
import {
  endProcesses,
  familyOf,
  identify,
  isRunning,
  type ProcessId,
  type ProcessInfo,
  sendSignal,
} from "../system/processes.ts";
import { settlesWithin } from "../system/waiting.ts";
import { environmentFor, findClaude, type Launch } from "./launch.ts";

export interface Ending {
  /** Such as "exited with status 1". */
  how: string;
  killed: boolean;
  stderr: string;
}

const STDERR_KEPT = 2000;

/** One claude, with whatever it starts. */
export class ClaudeProcess {
  readonly child: ChildProcessWithoutNullStreams;
  readonly id: ProcessId | undefined;
  /** Settles once its output has been read. */
  readonly ended: Promise<Ending>;
  private readonly cleared: Promise<void>;
  private family: ProcessInfo[] = [];
  private exited = false;

  constructor(launch: Launch, args: string[], env: NodeJS.ProcessEnv = environmentFor(launch)) {
    const subprocess = withUmask(launch.env.umask, () =>
      execa(findClaude(launch), args, {
        cwd: launch.cwd,
        env,
        extendEnv: false,
        // SIGINT makes claude exit, so it must stay out of the terminal's process group.
        detached: true,
        buffer: false,
        reject: false,
      }),
    );
    const child = (this.child = subprocess as unknown as ChildProcessWithoutNullStreams);
    const { pid } = child;
    this.id = pid ? identify(pid) : undefined;
    if (pid) guardGroups(this, [pid]);

    let stderr = "";
    child.stdin.on("error", () => {});
    child.stderr.setEncoding("utf8").on("data", (text: string) => (stderr = (stderr + text).slice(-STDERR_KEPT)));
    const exit = new Promise<string>((resolve) => {
      child.once("exit", (code, signal) => resolve(signal ? `was killed by ${signal}` : `exited with status ${code}`));
      if (!pid)
        void subprocess.then((result) =>
          resolve(
            `could not be started (${codeOf(result) === "E2BIG" ? "an exported variable is too large" : causeOf(result.cause)})`,
          ),
        );
    });
    this.cleared = exit.then(async () => {
      this.exited = true;
      // MCP servers can outlive claude.
      if (pid && (sendSignal(-pid, 0) || this.family.some(isRunning))) this.noteFamily();
      await endProcesses(this.family);
      guardGroups(this, []);
    });
    this.ended = exit.then(async (how) => {
      // A child of claude may hold the pipes open.
      await settlesWithin(Promise.all([finished(child.stdout), finished(child.stderr)]), 200);
      // claude answers TERM by exiting with 143.
      return { how, killed: child.signalCode !== null || (child.exitCode ?? 0) > 128, stderr: stderr.trim() };
    });
  }

  /** Once claude is dead, nothing shows any more which processes were its tools. */
  noteFamily(): void {
    if (!this.id) return;
    this.family = familyOf(this.id.pid, ...this.family.filter(isRunning).map(({ group }) => group));
    guardGroups(
      this,
      this.family.map(({ group }) => group),
    );
  }

  async stop(): Promise<void> {
    if (!this.exited) {
      this.noteFamily();
      await endProcesses(this.family);
    }
    // A process that is stuck in the kernel outlasts even KILL.
    await settlesWithin(Promise.all([this.cleared, this.ended]), 2500);
  }
}

/** A child can get its umask only from its parent. */
function withUmask<T>(umask: number | undefined, start: () => T): T {
  if (umask === undefined) return start();
  const ours = process.umask(umask);
  try {
    return start();
  } finally {
    process.umask(ours);
  }
}
