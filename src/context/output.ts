import type { Environment } from "../protocol/environment.ts";
import { Failure, messageOf } from "../system/failure.ts";
import { unlessAborted } from "../system/waiting.ts";
import { hasBackgroundJob } from "./jobs.ts";
import { findOutput, type Reading, type Sought } from "./search/find.ts";
import { inspectShell } from "./shell-process.ts";
import { runner } from "./terminals/programs.ts";
import { terminalOf } from "./terminals/table.ts";

export type { Reading };

export interface Wanted extends Omit<Sought, "mark"> {
  shellPid: number;
  env: Environment;
  signal: AbortSignal;
}

/** What the command printed, read from the shell's terminal, and neither masked nor cut. Rejects only on abort. */
export async function readOutput(wanted: Wanted): Promise<Reading> {
  const { env, signal } = wanted;
  try {
    const shell = await inspectShell(wanted.shellPid, signal);
    if (wanted.afterPrivate && (await unlessAborted(hasBackgroundJob(wanted.shellPid), signal)))
      return { unavailable: "a background job is running, which a private line may have started" };
    const { variables } = env;
    const dump = await terminalOf(shell).read({ shell, variables, signal, run: runner(variables, signal) });
    signal.throwIfAborted();
    const mark = markOf(shell.name);
    return findOutput(dump, { ...wanted, mark });
  } catch (error) {
    signal.throwIfAborted();
    return { unavailable: error instanceof Failure ? error.message : `reading failed (${messageOf(error)})` };
  }
}

/** What the shell draws after output that has no final newline. */
function markOf(shell: string): string | undefined {
  if (shell.includes("fish")) return "⏎";
  return shell.includes("zsh") ? (process.getuid?.() === 0 ? "#" : "%") : undefined;
}
