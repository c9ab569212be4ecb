import { Host, type HostSetup } from "../ask/host.ts";
import { runRequest } from "../ask/run.ts";
import type { Environment } from "../claude/launch.ts";
import { keep, keeperOf, refugeFor, securePrivate } from "../helper/runtime-directory.ts";
import { dismissGuard } from "../system/guard.ts";
import type { Execute } from "../terminal/drive.ts";

export interface LocalHost {
  host: Host;
  execute: Execute;
  close(): Promise<void>;
}

/** Answers in this process, with the same code as the helper. */
export function localHost(setup: HostSetup): LocalHost {
  const host = new Host(setup);
  return {
    host,
    execute: (request, caller) => runRequest(host, request, caller),
    async close() {
      await host.close();
      // A shell's directory still needs its guard.
      if (!setup.directory) await dismissGuard();
    },
  };
}

/** Stands in for a shell's helper that cannot be reached, on the same conversation. */
export function standInHost(runtimeDirectory: string, shellPid: number, env: Environment): LocalHost {
  const directory = securePrivate(runtimeDirectory) ? runtimeDirectory : refugeFor(runtimeDirectory, env);
  if (!keeperOf(directory)) keep(directory, shellPid);
  return localHost({ directory, cold: true });
}
