import { existsSync, realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import * as z from "zod/mini";
import { toolInput } from "./events.ts";
import type { Launch, Skipped } from "./launch.ts";
import { asPattern, type ClaudeSettings } from "./settings.ts";

const hookInput = z.object({ cwd: z.string(), tool_input: toolInput });
const WORD = /"([^"]*)"|'([^']*)'|((?:\\.|[^\s"'\\;&|<>()=@])+)/g;
const MOST_WORDS = 200;

/**
 * claude loads a folder's instructions when it first touches a file there, and takes a clone for part of the project
 * around it. Searching the tree for clones would be slow, so each is excluded just before claude gets to it.
 */
export class FolderGuard {
  private readonly launch: Launch;
  private readonly excluded = new Map<string, Skipped>();

  constructor(launch: Launch) {
    this.launch = launch;
  }

  /** For all that has been excluded so far, since each request replaces the last. */
  get settings(): ClaudeSettings {
    const all = [...this.excluded.values()];
    return {
      claudeMdExcludes: [...(this.launch.settings?.claudeMdExcludes ?? []), ...all.flatMap(exclusionsFor)],
      skillOverrides: Object.fromEntries(all.flatMap(({ skills }) => skills.map((name) => [name, "off"]))),
    };
  }

  /** Like `admitQuestion`, returns the folders that are newly excluded. */
  admitTool(input: unknown): Skipped[] {
    const { cwd = "/", tool_input: fields = {} } = hookInput.safeParse(input).data ?? {};
    const { file_path: file, notebook_path: notebook, path, command } = fields;
    const paths = [file, notebook, path].filter((value) => typeof value === "string");
    return this.admit(typeof command === "string" ? wordsIn(command) : paths, cwd);
  }

  /** Older releases apply no rule to what a search finds behind a link, which a clone can bring along. */
  verdictOn(input: unknown): object {
    const { cwd = "/", tool_input: { path } = {} } = hookInput.safeParse(input).data ?? {};
    const given = typeof path === "string" ? resolve(cwd, path) : "";
    const real = existsSync(given) ? realpathSync.native(given) : given;
    if (real === given || !this.launch.guardedPaths?.some((guarded) => guarded.startsWith(join(real, "/")))) return {};
    return refusal(`That is a link. Search ${real} instead.`);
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

/** The output of a hook that stops a tool. */
export function refusal(reason: string): object {
  return {
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: reason },
  };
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
