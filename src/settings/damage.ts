// `claude -p` passes over a settings file that is not valid JSON, and says nothing.
import { join } from "node:path";
import { claudeHome } from "../claude/transcript.ts";
import type { Environment } from "../protocol/environment.ts";
import { messageOf } from "../system/failure.ts";
import { cachedByFile } from "../system/files.ts";
import { readSmallFile } from "./claude-files.ts";
import { projectDirectories } from "./repository.ts";

export interface Damage {
  description: string;
  /** The file seems to forbid something, which claude would then do. */
  restricts: boolean;
}

const RESTRICTING_KEY = /\b(deny|ask|hooks|sandbox|disable\w+|block\w+)["']?\s*:/;

/** Of the files that count in this directory, the user's and the project's. */
export function damagedSettings(cwd: string, env: Environment): Damage[] {
  const projects = projectDirectories(cwd).flatMap((directory) =>
    ["settings.json", "settings.local.json"].map((name) => join(directory, ".claude", name)),
  );
  return [...new Set([join(claudeHome(env), "settings.json"), ...projects])].flatMap((path) => damageIn(path) ?? []);
}

const damageIn = cachedByFile((path): Damage | undefined => {
  const text = readSmallFile(path);
  try {
    if (text.trim()) JSON.parse(text);
    return undefined;
  } catch (error) {
    const position = /at position (\d+)/.exec(messageOf(error))?.[1];
    const line = position ? `, line ${text.slice(0, Number(position)).split("\n").length},` : "";
    const cause = text.includes("\0") ? "save it as UTF-8" : "it allows no comments and no trailing commas";
    return {
      description: `${path}${line} is not valid JSON (${cause})`,
      restricts: RESTRICTING_KEY.test(text.replaceAll("\0", "")),
    };
  }
});
