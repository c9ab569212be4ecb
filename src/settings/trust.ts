import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod/mini";
import type { Environment } from "../protocol/environment.ts";
import { cachedByFile, cannotWrite, makePrivateDirectory, stampOf } from "../system/files.ts";
import { lock } from "../system/lock.ts";
import { migrateTrust } from "../system/migrations.ts";
import { readState, writeState } from "../system/state-files.ts";
import { claudesProjects, serversDeclaredIn } from "./claude-files.ts";
import { stateDirectory } from "./paths.ts";
import { projectDirectories } from "./repository.ts";

const trustFile = z.object({
  directories: z.record(z.string(), z.boolean()),
  /** The MCP servers that /trust approved, by the directory where it was typed. */
  servers: z.optional(z.record(z.string(), z.array(z.string()))),
});
/** How far below a trusted directory its servers are looked for, when an earlier release did not name them. */
const MIGRATION_DEPTH = 3;

const decisionsIn = cachedByFile((path) => {
  const stamp = stampOf(path);
  const stored = readState(path, trustFile) ?? { directories: {} };
  const migrated = migrateTrust(stored, (directory) => [
    ...new Set(
      [...projectDirectories(directory), ...foldersBelow(directory, MIGRATION_DEPTH)].flatMap(serversDeclaredIn),
    ),
  ]);
  try {
    // Another shell may have stored a decision during the search.
    if (migrated && stampOf(path) === stamp) writeState(path, migrated);
  } catch {
    // In a state directory that is read-only, each helper works it out anew.
  }
  return migrated ?? stored;
});

function foldersBelow(directory: string, depth: number): string[] {
  try {
    return (depth > 0 ? readdirSync(directory, { withFileTypes: true }) : [])
      .filter((entry) => entry.isDirectory() && !/^(\.|node_modules$)/.test(entry.name))
      .flatMap(({ name }) => [join(directory, name), ...foldersBelow(join(directory, name), depth - 1)]);
  } catch {
    return [];
  }
}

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

/** The project's servers that /trust approved for `cwd`. */
export function approvedServers(cwd: string, env: Environment): string[] {
  const { directories, servers } = decisionsIn(trustPath(env));
  return projectDirectories(cwd).flatMap((directory) => (directories[directory] && servers?.[directory]) || []);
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
