// From what a shell saw of its last lines to the command that a question is about.
import type { EnteredLine } from "../../protocol/entered-lines.ts";

const MOST_QUESTIONS = 50;

export interface LastCommand {
  status: number;
  line: string;
  number?: number;
  seconds?: number;
  directory?: string;
  /** Our own lines that were entered after it. */
  since?: string[];
}

/** Our own lines do not hide the command that they are about, but a private one does. `name` is that of `ask`. */
export function lastCommandIn(lines: EnteredLine[], name: string): LastCommand | undefined {
  const since: string[] = [];
  for (const [index, entered] of [...lines.entries()].reverse()) {
    const line = textOf(entered, lines[index - 1]);
    since.unshift(...(entered.since ?? []));
    if (!line || since.length > MOST_QUESTIONS) return undefined;
    const { status, number, seconds, directory, asked = false } = entered;
    if (!isOurs(line, asked, name)) return { status, line, number, seconds, directory, since };
    since.unshift(line);
  }
  return undefined;
}

/** Empty for a line that is private, or may be. */
function textOf({ line, history, added, alike, asked, status }: EnteredLine, before: EnteredLine | undefined): string {
  if (history === undefined) return line;
  // The history has `!!` expanded and a continued line whole, but of a paste only the last command.
  if (line) return line.trimEnd().includes("\n") || (asked && (!added || line.startsWith("? "))) ? line : history;
  const isRepeat = alike && (asked || status === before?.status);
  return added || isRepeat ? history : "";
}

function isOurs(line: string, asked: boolean, name: string): boolean {
  if ([name, "cc-shell", "cc_open", "cc_close"].some((word) => `${line} `.startsWith(`${word} `))) return true;
  const called = line.indexOf(name);
  if (called >= 0 && / \/(fix|last)(?![\w/.-])/.test(line.slice(called))) return true;
  // This leaves an alias or a function that calls us, and a question in plain words.
  return asked && (line.startsWith("? ") || !/[;&|]/.test(line));
}
