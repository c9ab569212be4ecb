import { existsSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import * as z from "zod/mini";
import type { Environment } from "../protocol/environment.ts";
import { cachedByFile, makePrivateDirectory, readIfPresent } from "../system/files.ts";
import { parseJson } from "../system/lines.ts";
import { lock } from "../system/lock.ts";
import { readState, writeState } from "../system/state-files.ts";
import { homeDirectory, stateDirectory } from "./paths.ts";

const ourFile = z.object({ directories: z.record(z.string(), z.boolean()) });
const claudesFile = z.object({ projects: z.record(z.string(), z.unknown()) });
const accepted = z.object({ hasTrustDialogAccepted: z.literal(true) });

const ourDecisions = cachedByFile((path) => readState(path, ourFile)?.directories ?? {});
const claudesTrust = cachedByFile((path) => {
  const projects = claudesFile.safeParse(parseJson(readIfPresent(path) ?? "")).data?.projects ?? {};
  return new Set(Object.keys(projects).filter((directory) => accepted.safeParse(projects[directory]).success));
});

/** The nearest decision counts, ours before claude's. `cwd` is a real path. */
export function isTrusted(cwd: string, env: Environment): boolean {
  const ours = ourDecisions(trustPath(env));
  const claudes = claudesTrust(join(env.variables.CLAUDE_CONFIG_DIR || homeDirectory(env), ".claude.json"));
  if (claudes.size === 0 && Object.keys(ours).length === 0) return false;
  const decided = upToRepositoryRoot(cwd).find((directory) => directory in ours || claudes.has(directory));
  return decided !== undefined && (ours[decided] ?? true);
}

export async function setTrust(cwd: string, trusted: boolean, env: Environment, signal: AbortSignal): Promise<void> {
  const path = trustPath(env);
  makePrivateDirectory(dirname(path));
  const unlock = await lock(`${path}.lock`, signal);
  try {
    writeState(path, { directories: { ...ourDecisions(path), [cwd]: trusted } });
  } finally {
    unlock();
  }
}

const PROJECT_FILES = [
  ...["CLAUDE.md", "CLAUDE.local.md", ".mcp.json"],
  ...["settings.json", "settings.local.json", "CLAUDE.md", "rules", "commands", "skills", "agents"].map(
    (name) => `.claude/${name}`,
  ),
];

/** What claude would load here, as paths from `cwd`. The .claude in the home directory is the user's own. */
export function projectConfiguration(cwd: string, env: Environment): string[] {
  const own = join(homeDirectory(env), ".claude/");
  return upToRepositoryRoot(cwd)
    .flatMap((directory) => PROJECT_FILES.map((name) => join(directory, name)))
    .filter((path) => !path.startsWith(own) && existsSync(path))
    .map((path) => relative(cwd, path));
}

function trustPath(env: Environment): string {
  return join(stateDirectory(env), "trust.json");
}

/** Trust in ~/src must not pass into a repository that is cloned there later. */
function upToRepositoryRoot(directory: string): string[] {
  const isTop = directory === "/" || existsSync(join(directory, ".git"));
  return isTop ? [directory] : [directory, ...upToRepositoryRoot(dirname(directory))];
}
