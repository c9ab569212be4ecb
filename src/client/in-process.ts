// All of ask/, for a client that has no helper. It is a bundle of its own, which the client loads only then.
import { perform } from "../ask/operations.ts";
import { type SessionSetup, ShellSession } from "../ask/session/shell-session.ts";
import type { Environment } from "../protocol/environment.ts";
import type { Execute } from "../protocol/request.ts";
import { keeperOf, securePrivate } from "../runtime/directory.ts";
import { fallbackDirectoryFor, keep } from "../runtime/upkeep.ts";
import { dismissGuard } from "../system/guard.ts";

export interface InProcess {
  /** Where the shell's state is, if this serves a shell. */
  directory?: string;
  execute: Execute;
  close(): Promise<void>;
}

/** Answers in this process, with the same code as the helper. */
export function inProcess(setup: SessionSetup = {}): InProcess {
  const session = new ShellSession(setup);
  return {
    directory: setup.directory,
    execute: (request, asker) => perform(session, request, asker),
    async close() {
      await session.close();
      // A shell's directory still needs its guard.
      if (!setup.directory) await dismissGuard();
    },
  };
}

/** The same, on the conversation of a shell whose helper cannot be reached. */
export function inPlaceOfHelper(runtimeDirectory: string, shellPid: number, env: Environment): InProcess {
  const directory = securePrivate(runtimeDirectory) ? runtimeDirectory : fallbackDirectoryFor(runtimeDirectory, env);
  if (!keeperOf(directory)) keep(directory, shellPid);
  return inProcess({ directory, withoutHelper: true });
}
