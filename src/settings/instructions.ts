// claude reads its instructions, commands, skills and agents once, so each question looks whether they have changed.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { claudeHome, folderFor } from "../claude/transcript.ts";
import type { Environment } from "../protocol/environment.ts";
import { cachedByFile, namesIn, stampOf } from "../system/files.ts";
import { MANAGED, readSmallFile } from "./claude-files.ts";
import { expandPath } from "./paths.ts";
import { lineage, projectDirectories } from "./repository.ts";

const IN_A_PROJECT = ["CLAUDE.md", "CLAUDE.local.md", "AGENTS.md"];
const FOLDERS_OF_PROMPTS = ["commands", "agents", "output-styles", "workflows"];
/** A limit also ends a loop of symlinks. */
const DEEPEST_SUBFOLDER = 4;
/** claude's own limit. */
const LONGEST_CHAIN_OF_IMPORTS = 5;

/** Changes whenever one of them does. A project's count only with `project`, the directory where claude loads them. */
export function instructionsStamp(project: string | undefined, env: Environment): string[] {
  const directories = project ? lineage(project) : [];
  const folders = [claudeHome(env), MANAGED, ...directories.map((directory) => join(directory, ".claude"))];
  const instructions = directories.flatMap((directory) => IN_A_PROJECT.map((name) => join(directory, name)));
  const others: string[] = [];
  for (const folder of new Set(folders.filter((path) => existsSync(path)))) {
    instructions.push(`${folder}/CLAUDE.md`, `${folder}/AGENTS.md`, ...filesBelow(`${folder}/rules`));
    others.push(...FOLDERS_OF_PROMPTS.flatMap((name) => filesBelow(`${folder}/${name}`)));
    others.push(...namesIn(`${folder}/skills`).map((name) => `${folder}/skills/${name}/SKILL.md`));
  }
  return [...withImports(instructions, env), ...others].flatMap((path) => {
    const stamp = stampOf(path);
    return stamp ? `${path} ${stamp}` : [];
  });
}

/** claude keeps one memory for a repository with its worktrees, and elsewhere one for each directory. */
export function memoryStamp(cwd: string, env: Environment): string {
  const root = projectDirectories(cwd).at(-1) ?? "/";
  return stampOf(join(folderFor(root === "/" ? cwd : root, claudeHome(env)), "memory/MEMORY.md"));
}

function filesBelow(folder: string, depth = DEEPEST_SUBFOLDER): string[] {
  return namesIn(folder).flatMap((name) => {
    if (/\.(md|js)$/.test(name)) return `${folder}/${name}`;
    return depth > 0 && !name.startsWith(".") ? filesBelow(`${folder}/${name}`, depth - 1) : [];
  });
}

const importsIn = cachedByFile((path) =>
  Array.from(readSmallFile(path).matchAll(/(?<!\S)@((?:\\ |[^\s#])+)/g), ([, name = ""]) =>
    name.replaceAll("\\ ", " "),
  ),
);

function withImports(files: string[], env: Environment): Set<string> {
  const all = new Set(files);
  let latest = files;
  for (let hops = 0; hops < LONGEST_CHAIN_OF_IMPORTS; hops++) {
    const imported = latest.flatMap((file) => importsIn(file).map((name) => expandPath(name, dirname(file), env)));
    latest = imported.filter((path) => !all.has(path) && all.add(path));
  }
  return all;
}
