import { existsSync } from "node:fs";
import type { Environment } from "../protocol/environment.ts";
import { expandPath, whyMisnamed } from "../settings/paths.ts";
import { usageError } from "../system/failure.ts";

const WILDCARD = /[*?[{]/;
/** The library gives these a meaning that a shell does not. The first group passes over `\(` and `[!a]`. */
const PLAIN_IN_A_SHELL = /(\\.|\[[!^])|[()|!+@"]/g;

/** The files that a pattern names. A file or folder that exists is itself, even when its name looks like a pattern. */
export async function namesMatching(pattern: string, cwd: string, env: Environment): Promise<string[]> {
  const exists = (path: string): boolean => existsSync(expandPath(path, cwd, env));
  if (!WILDCARD.test(pattern) || exists(pattern)) return [pattern];

  // The library gets the leading folders as a directory, so nothing in them, in cwd or in HOME is read as a pattern.
  const parts = pattern.split(/(?<=\/)/);
  let folder = "";
  while (parts.length > 1 && exists(folder + parts[0])) folder += parts.shift();
  if (parts.indexOf("../") > 0) throw usageError(`${pattern} has .. after a wildcard; name the folder without it`);

  const matches = await search(parts.join(""), expandPath(folder, cwd, env));
  if (matches.length > 0) return matches.sort().map((match) => nameOf(folder, match));
  const why = whyMisnamed(pattern) ?? (pattern.includes("{}") && "{} stands for an item only with --each");
  throw usageError(`no file matches ${pattern}${why ? `: ${why}` : ""}`);
}

/** Brackets are first taken as part of a name, as in [...slug], and then as a set of characters. */
async function search(pattern: string, cwd: string): Promise<string[]> {
  const { glob } = await import("tinyglobby");
  const options = { cwd, expandDirectories: false };
  const escaped = pattern.replace(PLAIN_IN_A_SHELL, (sign, kept?: string) => kept ?? `\\${sign}`);
  const literal = escaped.replace(/(?<!\\)[[\]]/g, "\\$&");
  const matches = await glob(literal, options);
  return matches.length > 0 || literal === escaped ? matches : glob(escaped, options);
}

/** Without a needless ./, so that two patterns give a file the same name. A folder named ~ needs it. */
function nameOf(folder: string, match: string): string {
  return ((folder || "./") + match).replace(/^\.\/(?![~/])/, "");
}
