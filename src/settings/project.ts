// What a directory has for claude to load.
import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import type { Skipped } from "../claude/launch.ts";
import { asPattern, type ClaudeSettings, LOGIN_COMMANDS, mergeSettings } from "../claude/settings.ts";
import { claudeHome } from "../claude/transcript.ts";
import type { Environment } from "../protocol/environment.ts";
import { isWithin, namesIn, realPathOf } from "../system/files.ts";
import { settingsIn } from "./claude-files.ts";
import { homeDirectory } from "./paths.ts";
import { lineage, projectDirectories, upToRepositoryRoot } from "./repository.ts";
import { isTrusted } from "./trust.ts";

const INSTRUCTIONS = [
  "CLAUDE.md",
  "CLAUDE.local.md",
  "AGENTS.md",
  ".claude/CLAUDE.md",
  ".claude/AGENTS.md",
  ".claude/rules",
];
const OTHER_FILES = [
  ".mcp.json",
  ...["settings.json", "settings.local.json", "commands", "skills", "agents", "output-styles", "workflows"].map(
    (name) => `.claude/${name}`,
  ),
];

/** What claude would load here, as paths from `cwd`. */
export function projectConfiguration(cwd: string, env: Environment): string[] {
  return upToRepositoryRoot(cwd)
    .flatMap((directory) => existing(directory, [...INSTRUCTIONS, ...OTHER_FILES], env))
    .map((path) => relative(cwd, path));
}

/** The repository around a directory, or else the directory. One that holds all of the user's files is no project. */
export function projectAround(cwd: string, env: Environment): string | undefined {
  return [upToRepositoryRoot(cwd).at(-1) ?? cwd, cwd].find((directory) => !holdsHome(directory, env));
}

/** The same, but undefined outside a repository. */
export function repositoryAround(cwd: string, env: Environment): string | undefined {
  const root = upToRepositoryRoot(cwd).at(-1) ?? "/";
  return root === "/" || holdsHome(root, env) ? undefined : root;
}

export function holdsHome(directory: string, env: Environment): boolean {
  const home = homeDirectory(env);
  return isWithin(realPathOf(home) ?? home, directory);
}

export function instructionsIn(directory: string, env: Environment): Skipped {
  const skills = existing(directory, [".claude/skills"], env).flatMap(namesIn);
  return { directory, instructions: existing(directory, INSTRUCTIONS, env), skills };
}

/** The folders between `cwd` and a path below it that are not trusted, and have something to load. */
export function untrustedOnTheWay(cwd: string, path: string, env: Environment): Skipped[] {
  return lineage(path)
    .filter((directory) => directory !== cwd && isWithin(directory, cwd) && existsSync(directory))
    .map((directory) => instructionsIn(directory, env))
    .filter(
      ({ directory, instructions, skills }) => instructions.length + skills.length > 0 && !isTrusted(directory, env),
    );
}

/** The shared file counts only in its own directory, and the local one in the whole repository. */
export function projectSettings(cwd: string, env: Environment): ClaudeSettings {
  const root = projectDirectories(cwd).at(-1);
  const local = [...(root && root !== "/" && root !== cwd ? [root] : []), cwd].map((directory) =>
    join(directory, ".claude/settings.local.json"),
  );
  const shared = existing(cwd, [".claude/settings.json"], env);
  const settings = mergeSettings(...[...shared, ...local].map(settingsIn));
  // claude lets no project choose these modes, but would enter them if we asked for what the project says.
  if (/^(auto|bypassPermissions)$/.test(settings.permissions?.defaultMode ?? ""))
    delete settings.permissions?.defaultMode;
  return settings;
}

/** claude reads no settings.json above its directory, but there our tools would read what that file forbids. */
export function restrictionsAbove(cwd: string, env: Environment): ClaudeSettings {
  const above = upToRepositoryRoot(cwd).slice(1);
  return mergeSettings(
    ...above.flatMap((directory) =>
      existing(directory, [".claude/settings.json"], env).map((path) => restrictionsIn(settingsIn(path), directory)),
    ),
  );
}

/** The part of a project's settings that can only take something away, and so needs no trust. */
export function restrictionsIn(
  { permissions = {}, disableAutoMode }: ClaudeSettings,
  directory: string,
): ClaudeSettings {
  // Outside the project's own files, its paths must be whole. As in .gitignore, a bare name counts at any depth.
  const anchored = (rules: string[] = []): string[] =>
    rules.map((rule) => {
      const [, tool, path] =
        /^(Read|Edit|Write|NotebookEdit|Grep|Glob)\((?!\/\/|~\/|!)(?:\.\/)?(.+)\)$/s.exec(rule) ?? [];
      return path ? `${tool}(/${join(asPattern(directory), /\/./.test(path) ? "" : "**", path)})` : rule;
    });
  const only = <T>(restricting: T, value: unknown): T | undefined => (value === restricting ? restricting : undefined);
  return mergeSettings({
    disableAutoMode: only("disable", disableAutoMode),
    permissions: {
      deny: anchored(permissions.deny),
      ask: anchored(permissions.ask),
      disableAutoMode: only("disable", permissions.disableAutoMode),
      disableBypassPermissionsMode: only("disable", permissions.disableBypassPermissionsMode),
      blockReadsOutsideWorkingDirectories: only(true, permissions.blockReadsOutsideWorkingDirectories),
    },
  });
}

const LOGIN_AND_MODEL = [
  ...LOGIN_COMMANDS,
  ..."forceLoginMethod forceLoginOrgUUID env model availableModels modelOverrides".split(" "),
];

/** The part without which even a lean question would go to another account or model. */
export function loginIn(settings: ClaudeSettings): ClaudeSettings {
  return mergeSettings(Object.fromEntries(LOGIN_AND_MODEL.map((key) => [key, settings[key]])));
}

/** The .claude in the home directory is the user's own. */
function existing(directory: string, names: string[], env: Environment): string[] {
  const own = [join(homeDirectory(env), ".claude/"), join(claudeHome(env), "/")];
  return names
    .map((name) => join(directory, name))
    .filter((path) => existsSync(path) && !own.some((folder) => path.startsWith(folder)));
}
