// Nothing here is run or expanded by a shell, so in doubt a word counts as a path.
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import type { Environment } from "../../protocol/environment.ts";
import type { Request } from "../../protocol/request.ts";
import { withTilde } from "../../render/prose.ts";
import { readSmallFile } from "../../settings/claude-files.ts";
import { guardedPaths } from "../../settings/credentials.ts";
import { homeDirectory } from "../../settings/paths.ts";
import { realPathOf } from "../../system/files.ts";
import type { LastCommand } from "./shell-history.ts";

const LONGEST_PATH = 1024;
/** A word as the shell reads it. */
const WORD = /(?:'[^']*'?|"[^"]*"?|\\.|[^\s;|&<>()`'"\\])+/g;
/** A path inside a word, as in --file=PATH, @PATH, or a script in quotes. */
const PIECE = /[^\s;|&<>()`'"=@:,]+/g;
/** These print files below a folder, which they need not name. */
const RECURSIVE = /\b(?:rg|ag|ack|rgrep|xargs)\b|\b(?:e?grep|diff)\b[^\n|;&]{0,200}? (?:-\w*[rR]|--recursive)| -exec/;

interface Named {
  path: string;
  isRecursive: boolean;
}

/** The guarded file or folder that a command line names, if any, as the user would write it. */
export function credentialNamedBy({ line, directory }: LastCommand, { cwd, env }: Request): string | undefined {
  const guarded = guardedPaths("", cwd, env);
  for (const { path, isRecursive } of pathsIn(line, [directory || cwd, cwd], env)) {
    const wanted = path.split("/").filter(Boolean);
    const found = guarded.find((file) => reaches(wanted, file.split("/").filter(Boolean), isRecursive));
    if (found) return withTilde(found, homeDirectory(env));
  }
  return undefined;
}

/** The guarded file whose every line is in this output. An alias, a variable or a script can print one unnamed. */
export function credentialShownIn(output: string, { cwd, env }: Request): string | undefined {
  const found = guardedPaths("", cwd, env).find((path) => {
    const lines = readSmallFile(path).match(/\S(?:.*\S)?/g);
    return lines?.every((line) => output.includes(line));
  });
  return found && withTilde(found, homeDirectory(env));
}

/**
 * Each word from where the line began, from where it ended, and from where a `cd` had led by then. The first two cover
 * a subshell that has ended, and a change of directory that cannot be followed.
 */
function* pathsIn(line: string, ends: [string, string], env: Environment): Generator<Named> {
  let current = ends[0];
  for (const pipeline of line.replaceAll("\\\n", "").split(/[;&\n]|\|\|/)) {
    const words = (pipeline.match(WORD) ?? []).map((word) => word.replace(/\\(.)|["']/g, "$1"));
    const named = [...new Set([...words, ...(pipeline.match(PIECE) ?? [])])].flatMap((word) => expansionsOf(word, env));
    const paths = [...new Set([...ends, current])].flatMap((base) => named.map((word) => resolve(base, word)));
    const isRecursive = RECURSIVE.test(pipeline);
    // A search that is given no path reads its directory.
    if (isRecursive && !paths.some((path) => /[*?]/.test(path) || existsSync(path))) paths.push(current);
    for (const path of paths) yield* [...new Set([path, real(path)])].map((path) => ({ path, isRecursive }));

    const at = words.findIndex((word) => word === "cd" || word === "pushd");
    if (at < 0) continue;
    const target = words.slice(at + 1).find((word) => !/^-./.test(word)) ?? "~";
    const next = resolve(current, expansionsOf(target, env)[0] ?? ".");
    if (existsSync(next)) current = next;
  }
}

/** A wildcard names no file, but its folder may be a link. */
function real(path: string): string {
  const folder = dirname(path);
  return realPathOf(path) ?? join(realPathOf(folder) ?? folder, basename(path));
}

/** With ~, variables and the first braces expanded. A variable that we do not know may be the home directory. */
function expansionsOf(word: string, env: Environment): string[] {
  if (word.length > LONGEST_PATH) return [];
  const home = homeDirectory(env);
  const path = word
    .replace(/^~(\w*)(?=\/|$)/, (typed, user) =>
      !user || user === basename(home) ? home : join(dirname(home), typed.slice(1)),
    )
    .replace(/^\$\{?PWD\b\}?/, ".")
    .replace(/\$\{?(\w+)\}?(?=(\/?))/g, (typed, name: string, slash) => env.variables[name] ?? (slash ? home : typed));
  const [, before, choices, after] = /^([^{]*)\{([^{}]*)\}(.*)$/s.exec(path) ?? [];
  return choices?.includes(",") ? choices.split(",", 20).map((choice) => before! + choice + after!) : [path];
}

/** Whether a path, which may hold wildcards, is the guarded one, lies in it, or holds it for a recursive command. */
function reaches(wanted: string[], guarded: string[], isRecursive: boolean): boolean {
  const anyDepth = wanted.indexOf("**");
  if (anyDepth >= 0) {
    const last = wanted.at(-1)!;
    const above = wanted.slice(0, anyDepth);
    const isVisible = !guarded.slice(anyDepth, -1).some((name) => name.startsWith("."));
    return isVisible && reaches(above, guarded, true) && (anyDepth >= guarded.length || fits(last, guarded.at(-1)!));
  }
  if (wanted.length < guarded.length && !isRecursive) return false;
  return guarded.slice(0, wanted.length).every((name, index) => fits(wanted[index]!, name));
}

function fits(pattern: string, name: string): boolean {
  if (pattern === name || !/[*?[{]/.test(pattern)) return pattern === name;
  if (name.startsWith(".") && !pattern.startsWith(".")) return false;
  // A run of wildcards becomes one, so that no pattern backtracks for long.
  const literals = pattern.split(/(?:[*?]|\[[^\]]*\]|\{[^}]*\})+/);
  return new RegExp(`^${literals.map((text) => text.replace(/\W/g, "\\$&")).join(".*")}$`).test(name);
}
