// From what a shell saw of its last lines to the command that a question is about.
import { type EnteredLine, PRIVATE_LINE } from "../../protocol/entered-lines.ts";
import type { Request } from "../../protocol/request.ts";

const MOST_QUESTIONS = 50;

export interface LastCommand {
  status: number;
  line: string;
  number?: number;
  seconds?: number;
  directory?: string;
  /** The lines that were entered after it, the oldest first. */
  since?: string[];
}

/** Our own lines do not hide the command that they are about, but a private one does. `name` is that of `ask`. */
export function lastCommandIn(lines: EnteredLine[], name: string): LastCommand | undefined {
  const [last] = commandsIn(lines, name);
  return last && (last.since?.length ?? 0) <= MOST_QUESTIONS ? last : undefined;
}

/** The newest first, with undefined for a private one. */
export function* commandsIn(lines: EnteredLine[], name: string): Generator<LastCommand | undefined> {
  const since: string[] = [];
  for (const [index, entered] of [...lines.entries()].reverse()) {
    const line = textOf(entered, lines[index - 1]);
    since.unshift(...(entered.since ?? []));
    const { status, number, seconds, directory, asked = false } = entered;
    if (!line) yield undefined;
    else if (!isOurs(line, asked, name)) yield { status, line, number, seconds, directory, since: [...since] };
    since.unshift(line || PRIVATE_LINE);
  }
}

/** The number that the line which made this request will have. At a prompt, it is that of the line before. */
export function runningLineNumber({ lines, op }: Request): number {
  return (lines?.at(-1)?.number ?? 0) + (op === "ran" ? 0 : 1);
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
