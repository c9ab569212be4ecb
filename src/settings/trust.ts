import { dirname, join } from "node:path";
import * as z from "zod/mini";
import type { Environment } from "../protocol/environment.ts";
import { cachedByFile, cannotWrite, makePrivateDirectory } from "../system/files.ts";
import { lock } from "../system/lock.ts";
import { readState, writeState } from "../system/state-files.ts";
import { claudesProjects, serversDeclaredIn } from "./claude-files.ts";
import { stateDirectory } from "./paths.ts";
import { projectDirectories } from "./repository.ts";

const trustFile = z.object({
  directories: z.record(z.string(), z.boolean()),
  /** The MCP servers that /trust approved, by the directory where it was typed. */
  servers: z.optional(z.record(z.string(), z.array(z.string()))),
});
const decisionsIn = cachedByFile((path) => readState(path, trustFile) ?? { directories: {} });

/** The nearest decision counts, ours before claude's. Undefined when there is none. `directory` is a real path. */
export function trustIn(directory: string, env: Environment): boolean | undefined {
  const ours = decisionsIn(trustPath(env)).directories;
  const claudes = claudesProjects(env);
  if (claudes.size === 0 && Object.keys(ours).length === 0) return undefined;
  const decided = projectDirectories(directory).find(
    (candidate) => candidate in ours || claudes.get(candidate)?.hasTrustDialogAccepted === true,
  );
  return decided === undefined ? undefined : (ours[decided] ?? true);
}

export function isTrusted(directory: string, env: Environment): boolean {
  return trustIn(directory, env) === true;
}

/** The project's servers that /trust approved for `cwd`. The oldest trust files name none, and meant all. */
export function approvedServers(cwd: string, env: Environment): string[] | "all" {
  const { directories, servers } = decisionsIn(trustPath(env));
  const trusted = projectDirectories(cwd).filter((directory) => directories[directory]);
  const named = trusted.map((directory) => servers?.[directory]);
  return named.includes(undefined) ? "all" : named.flatMap((names) => names ?? []);
}

/** Returns the MCP servers that this approves. */
export async function setTrust(
  cwd: string,
  trusted: boolean,
  env: Environment,
  signal: AbortSignal,
): Promise<string[]> {
  const path = trustPath(env);
  const sources = projectDirectories(cwd).filter((directory) => directory === cwd || trustIn(directory, env) !== false);
  const approved = trusted ? [...new Set(sources.flatMap(serversDeclaredIn))] : [];
  let unlock: () => void;
  try {
    makePrivateDirectory(dirname(path));
    unlock = await lock(`${path}.lock`, signal);
  } catch (error) {
    throw signal.aborted ? error : cannotWrite(path, error);
  }
  try {
    const { directories, servers } = decisionsIn(path);
    writeState(path, { directories: { ...directories, [cwd]: trusted }, servers: { ...servers, [cwd]: approved } });
  } finally {
    unlock();
  }
  return approved;
}

function trustPath(env: Environment): string {
  return join(stateDirectory(env), "trust.json");
}
