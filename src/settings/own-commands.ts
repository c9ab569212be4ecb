import { existsSync } from "node:fs";
import { join } from "node:path";
import { claudeHome } from "../claude/transcript.ts";
import type { Environment } from "../protocol/environment.ts";
import { namesIn } from "../system/files.ts";
import { readSmallFile } from "./claude-files.ts";
import { upToRepositoryRoot } from "./repository.ts";

/** As in the shells' completions. A limit also ends a loop of symlinks. */
const DEEPEST_SUBFOLDER = 3;

/** Whether the user has a skill or a command of this name. A project's count only where claude loads them. */
export function hasOwnCommand(name: string, project: string | undefined, env: Environment): boolean {
  return claudeFolders(project, env).some(
    (folder) => existsSync(join(folder, "commands", `${name}.md`)) || skillsIn(join(folder, "skills")).includes(name),
  );
}

/** The names of the user's commands and skills, as far as they can be typed after a slash. */
export function ownCommands(project: string | undefined, env: Environment): string[] {
  return claudeFolders(project, env)
    .flatMap((folder) => [
      ...commandsIn(join(folder, "commands"), DEEPEST_SUBFOLDER),
      ...namesIn(join(folder, "skills")).filter((name) => existsSync(join(folder, "skills", name, "SKILL.md"))),
    ])
    .filter((name) => /^[\w:-]+$/.test(name));
}

function claudeFolders(project: string | undefined, env: Environment): string[] {
  const folders = project ? upToRepositoryRoot(project).map((directory) => join(directory, ".claude")) : [];
  return [claudeHome(env), ...folders];
}

/** claude calls git/sync.md git:sync. */
function commandsIn(directory: string, depth: number): string[] {
  return namesIn(directory).flatMap((name) => {
    if (name.endsWith(".md")) return name.slice(0, -".md".length);
    return depth > 0 ? commandsIn(join(directory, name), depth - 1).map((inner) => `${name}:${inner}`) : [];
  });
}

/** A skill goes by its folder, and by the name in its front matter. */
function skillsIn(directory: string): string[] {
  return namesIn(directory).flatMap((folder) => {
    const text = readSmallFile(join(directory, folder, "SKILL.md"));
    const frontMatter = /^---\r?\n(.*?)\n---/s.exec(text)?.[1] ?? "";
    return text ? [folder, /^name:\s*["']?([\w-]+)["']?\s*$/m.exec(frontMatter)?.[1] ?? folder] : [];
  });
}
