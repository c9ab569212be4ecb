import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { finished } from "node:stream/promises";
import { causeOf, codeOf, Failure } from "../system/failure.ts";
import { findProgram } from "../system/find-program.ts";
import { guardGroups, guardRefreshLock } from "../system/guard.ts";
import { log, logLines } from "../system/log.ts";
import {
  endGroup,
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
import { refreshLockOf, untilRefreshed } from "./login-refresh.ts";

export interface Ending {
  /** Such as "exited with status 1". */
  how: string;
  killed: boolean;
  stderr: string;
}

interface Work {
  /** Whether it would do nothing about the end of a child: run no further tool, and start no server again. */
  isAtRest?: () => Promise<boolean>;
  /** For where its tools cannot be listed, and so only claude can reach them. */
  endTools?: () => Promise<unknown>;
}

const STDERR_KEPT = 2000;
export const SEE_DOCTOR = "Run `cc-shell doctor` to check the set-up.";

/** One claude, with whatever it starts. */
export class ClaudeProcess {
  readonly child: ChildProcessWithoutNullStreams;
  readonly id: ProcessId | undefined;
  /** Settles once its output has been read. */
  readonly ended: Promise<Ending>;
  private readonly cleared: Promise<void>;
  /** A claude that waits for `initialize` has nothing to save, and TERM would make it run the SessionEnd hooks. */
  held = false;
  /** Undefined where a sandbox hides the processes. */
  private family: ProcessInfo[] | undefined = [];
  private noted = Promise.resolve();
  private exited = false;
  private readonly refreshLock: string;

  constructor(launch: Launch, args: string[], env: NodeJS.ProcessEnv = environmentFor(launch)) {
    const child = (this.child = start(launch, args, env));
    const { pid } = child;
    // Out of descriptors, Node makes no pipes, and says why only in an event.
    if (!child.stdin) {
      child.on("error", () => {});
      throw new Failure("claude could not be started (too many open files)");
    }
    this.id = pid ? identify(pid) : undefined;
    this.refreshLock = refreshLockOf(launch.env);
    guardRefreshLock(this.refreshLock);
    if (pid) guardGroups(this, [pid]);

    let stderr = "";
    child.stdin.on("error", () => {});
    child.stderr.setEncoding("utf8").on("data", (text: string) => (stderr = (stderr + text).slice(-STDERR_KEPT)));
    logLines(child.stderr, `claude ${pid} stderr`);
    const exit = new Promise<string>((resolve) => {
      child.once("exit", (code, signal) => resolve(signal ? `was killed by ${signal}` : `exited with status ${code}`));
      child.on("error", (error) => pid || resolve(notStarted(error)));
    });
    this.cleared = exit.then(async () => {
      this.exited = true;
      await this.noted;
      // MCP servers can outlive claude.
      if (pid && (sendSignal(-pid, 0) || this.family?.some(isRunning))) await this.endFamily(pid);
      guardGroups(this, []);
    });
    this.ended = exit.then(async (how) => {
      // A child of claude may hold the pipes open.
      await settlesWithin(Promise.all([finished(child.stdout), finished(child.stderr)]), 200);
      log(`claude ${pid} ${how}`);
      // claude answers TERM by exiting with 143.
      return { how, killed: child.signalCode !== null || (child.exitCode ?? 0) > 128, stderr: stderr.trim() };
    });
  }

  /** Once claude is dead, nothing shows any more which processes were its tools. */
  async noteFamily(): Promise<void> {
    if (this.id && !this.exited) await this.listFamily(this.id.pid);
  }

  async stop(work: Work = {}): Promise<void> {
    if (this.id && !this.exited) await this.endFamily(this.id.pid, work);
    // A process that is stuck in the kernel outlasts even KILL.
    await settlesWithin(Promise.all([this.cleared, this.ended]), 2500);
  }

  private listFamily(pid: number): Promise<void> {
    return (this.noted = familyOf(pid, this.family).then((family) => {
      this.family = family;
      guardGroups(this, family?.map(({ group }) => group) ?? [pid]);
    }));
  }

  private async endFamily(pid: number, { isAtRest, endTools }: Work = {}): Promise<void> {
    const safeMoment = (): Promise<void> => (this.exited ? Promise.resolve() : untilRefreshed(this.refreshLock));
    // The list is made after the wait, so that it has whatever claude started meanwhile.
    await safeMoment();
    await this.listFamily(pid);
    const { family } = this;
    const stopping = { safeMoment, withoutTerm: this.held };
    if (family) {
      // claude waits 50 ms for an MCP server that is still there at its TERM, and the next question waits for claude.
      const childrenFirst = family.length > 1 && (await isAtRest?.()) === true;
      const goesLast = (member: ProcessId): boolean => (childrenFirst ? member.pid === pid : member.pid !== pid);
      return endProcesses(family, { ...stopping, goesLast });
    }
    await endTools?.();
    await endGroup(pid, stopping);
  }
}

/** Not by execa, which takes longer to load than all else that comes before claude's start. */
function start(launch: Launch, args: string[], env: NodeJS.ProcessEnv): ChildProcessWithoutNullStreams {
  const program = findClaude(launch);
  const { limits } = launch.env;
  const prlimit = limits && findProgram("prlimit", "/usr/bin:/bin");
  // A child can get its umask only from its parent.
  const ours = launch.env.umask === undefined ? undefined : process.umask(launch.env.umask);
  try {
    // SIGINT makes claude exit, so it must stay out of the terminal's process group.
    const options = { cwd: launch.cwd, env, detached: true };
    return prlimit ? spawn(prlimit, [...limits, "--", program, ...args], options) : spawn(program, args, options);
  } catch (error) {
    throw new Failure(`claude ${notStarted(error)}\n${SEE_DOCTOR}`);
  } finally {
    if (ours !== undefined) process.umask(ours);
  }
}

function notStarted(error: unknown): string {
  return `could not be started (${codeOf(error) === "E2BIG" ? "an exported variable is too large" : causeOf(error)})`;
}
