// All of ask/, for a client that has no helper. It is a bundle of its own, which the client loads only then.
import { perform } from "../ask/operations.ts";
import { type SessionSetup, ShellSession } from "../ask/session/shell-session.ts";
import type { Environment } from "../protocol/environment.ts";
import type { Execute } from "../protocol/request.ts";
import { keeperOf, securePrivate } from "../runtime/directory.ts";
import { keep } from "../runtime/upkeep.ts";
import { lastingDirectoryFor } from "../settings/paths.ts";
import { dismissGuard } from "../system/guard.ts";

export { lastingDirectoryFor };

export interface InProcess {
  execute: Execute;
  close(): Promise<void>;
}

/** Answers in this process, with the same code as the helper. */
export function inProcess(setup: SessionSetup = {}): InProcess {
  const session = new ShellSession(setup);
  return {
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
  const isKept = (directory: string): boolean => keeperOf(directory) !== undefined || keep(directory, shellPid);
  const usable = securePrivate(runtimeDirectory) && isKept(runtimeDirectory);
  const directory = usable ? runtimeDirectory : lastingDirectoryFor(runtimeDirectory, env);
  if (!usable) isKept(directory);
  return inProcess({ directory, withoutHelper: true });
}
