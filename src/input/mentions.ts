import { existsSync } from "node:fs";
import { fileURLToPath } from "node:url";
import type { Request } from "../protocol/request.ts";
import { expandPath } from "../settings/paths.ts";

type Place = Pick<Request, "cwd" | "env">;

/** Between single quotes, or with backslashes. Only ASCII's spaces end it, since a Mac's screenshots have another. */
const DROPPED_FILE = /(?<=^|\s)@(?:(?:'[^'\n]*'|\\'|"'")+|(?:\\.|[^ \t\n\\])+)/g;
const QUOTING = /'([^']*)'|\\(.)|"(')"/g;
const SENTENCE_END = /[.,;:?!)]{0,3}$/;

/**
 * A terminal pastes a dropped file as the shell would read it, and claude reads only @path and @"path". What names no
 * file is left as it is, since it may be code.
 */
export function respellMentions(word: string, place: Place): string {
  // The shell has taken the quoting off a word of its own.
  if (/^@.*\s/.test(word) && canMention(word.slice(1), place)) return `@"${word.slice(1)}"`;
  return word.replace(DROPPED_FILE, (mention) => {
    for (const rest of ["", SENTENCE_END.exec(mention)![0]]) {
      const spelling = mention.slice(1, mention.length - rest.length);
      const path = pathOf(spelling);
      if (canMention(path, place)) return path === spelling && !/\s/.test(path) ? mention : `@"${path}"${rest}`;
    }
    return mention;
  });
}

function pathOf(spelling: string): string {
  const path = spelling.startsWith("'") ? spelling.replace(QUOTING, "$1$2$3") : spelling.replace(/\\(.)/g, "$1");
  try {
    return path.startsWith("file://") ? fileURLToPath(path) : path;
  } catch {
    return path;
  }
}

function canMention(path: string, { cwd, env }: Place): boolean {
  try {
    return /^[^"\n]+$/.test(path) && existsSync(expandPath(path, cwd, env));
  } catch {
    return false;
  }
}
