import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { readSmallFile } from "./claude-files.ts";

/** The directory itself first, and the root last. */
export function lineage(directory: string): string[] {
  return directory === "/" ? [directory] : [directory, ...lineage(dirname(directory))];
}

/** Trust in ~/src must not pass into a repository that is cloned there later. */
export function upToRepositoryRoot(directory: string): string[] {
  const isTop = directory === "/" || existsSync(join(directory, ".git"));
  return isTop ? [directory] : [directory, ...upToRepositoryRoot(dirname(directory))];
}

/** The same, and for a worktree the repository that it belongs to, which claude takes for one project with it. */
export function projectDirectories(directory: string): string[] {
  const directories = upToRepositoryRoot(directory);
  const link = join(directories.at(-1) ?? "/", ".git");
  const own = targetOf(link);
  if (!own) return directories;
  // Any download can name a trusted repository, so that repository must name this folder in turn.
  const named = resolve(own, readSmallFile(join(own, "gitdir")).trim());
  if (basename(dirname(own)) !== "worktrees" || !existsSync(named)) return directories;
  if (join(realpathSync.native(dirname(named)), basename(named)) !== link) return directories;
  const common = realpathSync.native(resolve(own, "../.."));
  return [...directories, basename(common) === ".git" ? dirname(common) : common];
}

/** The text of the repository's HEAD file; empty outside a repository. */
export function headOf(directory: string): string {
  const link = join(upToRepositoryRoot(directory).at(-1) ?? "/", ".git");
  return readSmallFile(join(targetOf(link) ?? link, "HEAD"));
}

/** In a worktree or a submodule, .git is a file that names the real folder. */
function targetOf(link: string): string | undefined {
  const target = /^gitdir: (.+)/.exec(readSmallFile(link))?.[1];
  return target && resolve(dirname(link), target);
}
