import type { Environment } from "../protocol/environment.ts";
import type { Wanted } from "../protocol/recording.ts";
import { Failure, messageOf } from "../system/failure.ts";
import { log } from "../system/log.ts";
import { unlessAborted } from "../system/waiting.ts";
import { hasBackgroundJob } from "./jobs.ts";
import { findOutput, type Reading, type Sought } from "./search/find.ts";
import { inspectShell } from "./shell-process.ts";
import { runner } from "./terminals/programs.ts";
import { terminalOf } from "./terminals/table.ts";

export type { Reading };

/** The shell whose terminal is read. */
export interface Where extends Pick<Sought, "prompt" | "afterPrivate" | "columns"> {
  shellPid: number;
  env: Environment;
  signal: AbortSignal;
}

/** Gives what a command printed, neither masked nor cut. */
export type Scrollback = (command: Omit<Sought, keyof Where | "mark"> & Pick<Wanted, "number">) => Promise<Reading>;

/** Reads the shell's terminal once, for any number of commands. Rejects only on abort. */
export async function readScrollback(where: Where): Promise<Scrollback> {
  const { env, signal, shellPid } = where;
  const failed = (error: unknown): Reading => {
    signal.throwIfAborted();
    log("fallback: the terminal could not be read, so a command goes without its output");
    return { unavailable: error instanceof Failure ? error.message : `reading failed (${messageOf(error)})` };
  };
  try {
    const shell = await inspectShell(shellPid, signal);
    if (where.afterPrivate && (await unlessAborted(hasBackgroundJob(shellPid), signal)))
      throw new Failure("a background job is running, which a private line may have started");
    const { variables } = env;
    const { read } = await terminalOf(shell, variables).load();
    const dump = await read({ shell, variables, signal, run: runner(variables, signal) });
    signal.throwIfAborted();
    if (typeof dump === "function") return ({ number, line }) => dump({ shellPid, number, line }).catch(failed);
    return (command) => Promise.resolve(findOutput(dump, { ...where, ...command, mark: markOf(shell.name) }));
  } catch (error) {
    const reading = failed(error);
    return () => Promise.resolve(reading);
  }
}

/** What the shell draws after output that has no final newline. */
function markOf(shell: string): string | undefined {
  if (shell.includes("fish")) return "⏎";
  return shell.includes("zsh") ? (process.getuid?.() === 0 ? "#" : "%") : undefined;
}
