import { resolve } from "node:path";
import type { Launch, Skipped } from "./launch.ts";
import { asPattern, type ClaudeSettings } from "./settings.ts";
import type { HookInput } from "./tool-hooks.ts";

const WORD = /"([^"]*)"|'([^']*)'|((?:\\.|[^\s"'\\;&|<>()=@])+)/g;
const MOST_WORDS = 200;

/**
 * claude loads a folder's instructions when it first touches a file there, and takes a clone for part of the project
 * around it. Searching the tree for clones would be slow, so each is excluded just before claude gets to it.
 */
export class FolderGuard {
  private readonly excluded = new Map<string, Skipped>();

  constructor(private readonly launch: Launch) {}

  /** For all that has been excluded so far, since each request replaces the last. */
  get settings(): ClaudeSettings {
    const all = [...this.excluded.values()];
    const hidden = all.flatMap(({ skills }) => skills.map((name) => [name, "off"] as const));
    return {
      claudeMdExcludes: [...(this.launch.settings?.claudeMdExcludes ?? []), ...all.flatMap(exclusionsFor)],
      skillOverrides: { ...this.launch.settings?.skillOverrides, ...Object.fromEntries(hidden) },
    };
  }

  /** Like `admitQuestion`, returns the folders that are newly excluded. */
  admitTool({ cwd, tool_input: fields }: HookInput): Skipped[] {
    const { file_path: file, notebook_path: notebook, path, command } = fields;
    const paths = [file, notebook, path].filter((value) => typeof value === "string");
    return this.admit(typeof command === "string" ? wordsIn(command) : paths, cwd);
  }

  /** An @mention reads a file too. */
  admitQuestion(text: string): Skipped[] {
    const mentions = text.match(/@(?:"[^"]*"|\S+)/g) ?? [];
    return this.admit(mentions.flatMap(wordsIn), this.launch.cwd);
  }

  private admit(paths: string[], cwd: string): Skipped[] {
    const home = this.launch.env.variables.HOME ?? "~";
    return paths
      .slice(0, MOST_WORDS)
      .map((path) =>
        resolve(
          cwd,
          path.replace(/^~(?=\/)/, () => home),
        ),
      )
      .flatMap((path) => this.launch.skippedAt?.(path) ?? [])
      .filter((found) => !this.excluded.has(found.directory) && this.excluded.set(found.directory, found));
  }
}

export function exclusionsFor({ instructions }: Skipped): string[] {
  return instructions.map((path) => asPattern(path) + (path.endsWith("/rules") ? "/**" : ""));
}

function wordsIn(command: string): string[] {
  return Array.from(
    command.matchAll(WORD),
    ([, double, single, bare]) => double ?? single ?? bare?.replace(/\\(.)/g, "$1") ?? "",
  );
}
