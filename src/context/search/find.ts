import { PRIVATE_LINE } from "../../protocol/entered-lines.ts";
import { type Entry, findAskingEntry, findEntry, findPrivateEntry, NOTHING_TYPED, type Page } from "./entry.ts";
import { LIKENESS, Prompt, type Prompted, shapeOf, startOfShape } from "./prompt.ts";
import { type Dump, isFull, rowsOf, textOf } from "./rows.ts";
import { guessUpperRows, withoutUpperRows } from "./upper-rows.ts";

export interface Sought {
  /** The command line, as history has it. */
  line: string;
  /**
   * The lines that were entered after it, oldest first. The last is the one that is running, and "" stands for a
   * key pressed at an empty prompt. If there are none, the bottom row is taken for the one that is running.
   */
  since: string[];
  /** No prompt has been drawn since the command began, so its output goes down to the bottom. */
  running?: boolean;
  /** It has ended all the same, and the shell may have put its `mark`. */
  justEnded?: boolean;
  /** claude has been answering for a while, so the line that is running may be far above the bottom. */
  midTurn?: boolean;
  /** PS1 as the shell expands it now, with its escapes. */
  prompt?: string;
  /** A line that began with a space has run in this shell, or may have. */
  afterPrivate: boolean;
  columns: number;
  /** What the shell adds to output that has no final newline. */
  mark?: string;
}

/**
 * `partial`: its start was not found, and these are its last lines. `lostBytes`: so many are missing
 * from its middle, where a line says so. `unavailable`: why there is none, as a clause for the user.
 */
export type Reading = { text: string; partial?: true; lostBytes?: number } | { unavailable: string };

const ELSEWHERE = { unavailable: "this question was not found at the bottom of the terminal" };
const GONE = { unavailable: "its output was not found in the terminal" };
const UNSURE = { unavailable: "its output cannot be told from that of a private command" };

const OUR_OWN = /^(ask|\?)( |$)/;
/** As in bash's "[1]+  Done", zsh's "[1]  + done" and fish's "Job 1, 'make &' has ended". */
const JOB_NOTICE = /\[\d+\](?:[+-] | {2}[ +-]) ?(?:\d+ )?\p{L}|\bJob \d+, ['‘]/u;

/** One command's output, from the text of its terminal. When in doubt it gives too little, or nothing. */
export function findOutput(dump: Dump, sought: Sought): Reading {
  const reading = search(dump, sought);
  if ("text" in reading && !reading.partial) return reading;
  // Only now, since a longer command that fills its row looks the same as ours beside a right prompt.
  return search(dump, sought, sought.columns);
}

function search(dump: Dump, sought: Sought, margin?: number): Reading {
  const { afterPrivate, columns } = sought;
  const spell = dump.spell ?? ((text) => text);
  const width = dump.wrapped ? columns : undefined;
  const rows = rowsOf(dump, columns);
  const prompt = new Prompt(sought.prompt, spell, width);
  const page = { rows, prompt, spell, margin };

  const asking = sought.running ? { row: rows.length, before: "" } : findLaterLines(page, sought, width);
  if ("unavailable" in asking) return asking;
  const start = findEntry(page, sought.line, asking.row);
  if (afterPrivate && (!start || start.likeness < LIKENESS.fair)) return start ? UNSURE : GONE;
  if (start) prompt.learn(start.before);
  if (start && !sought.prompt) prompt.upper = guessUpperRows(rows, start.row, asking.row);

  const first = start?.next ?? 0;
  // A job that has ended since was running meanwhile, and the notice repeats its line.
  if (afterPrivate && rows.slice(first).some((row) => JOB_NOTICE.test(row))) return UNSURE;
  const prompts = promptsBetween(page, first, asking.row);
  const end = sought.running ? undefined : firstIdlePrompt(page, prompts, asking, sought, width);
  const last = end?.row ?? asking.row;
  // Another command in between means that what we found is an earlier run, or that this one was a shell.
  if (prompts.some(({ row }) => row < last) && (afterPrivate || !start || !prompt.isBare)) return GONE;

  let output = rows.slice(first, last);
  const unfinished = unfinishedLine(prompt, end?.prefix ?? asking.before, start);
  if (unfinished) output.push(unfinished);
  else if (!sought.running) output = withoutUpperRows(output, prompt.upper, "keepsUpperRows" in asking);
  if (output.some((row) => prompt.hasPrivateLine(row, afterPrivate ? LIKENESS.fair : LIKENESS.close))) return UNSURE;

  const text = textOf(output, sought.running && !sought.justEnded ? undefined : sought.mark, width);
  if (start) return { text };
  return text && prompt.isKnown ? { text, partial: true } : GONE;
}

/** With `keepsUpperRows`, it is an earlier line, and the shell does not fold a prompt once its line is entered. */
type Place = Pick<Entry, "row" | "before"> & { keepsUpperRows?: true };
type PromptRow = Prompted & { row: number };

/** The oldest of the later lines. They are found from the bottom up, since an answer may quote the command. */
function findLaterLines(page: Page, { since, midTurn }: Sought, width?: number): Place | { unavailable: string } {
  const { rows, prompt } = page;
  let place: Place | undefined = { row: rows.length, before: "" };
  const running = since.at(-1);
  if (running === undefined) {
    let row = Math.max(0, rows.length - 1);
    while (width && row > 0 && !prompt.split(rows[row]!, LIKENESS.faint) && isFull(rows[row - 1]!, width)) row--;
    prompt.guess(rows[row] ?? "");
    place = { row, before: prompt.split(rows[row] ?? "", LIKENESS.close)?.prefix ?? "" };
  } else if (running.trim()) {
    place = findAskingEntry(page, running, midTurn);
    if (!place) return ELSEWHERE;
    prompt.learn(place.before);
  }
  const above = rows.slice(Math.max(0, place.row - prompt.upper.length), place.row);
  const isWhole = Boolean(running?.trim()) && since.length > 1 && withoutUpperRows(above, prompt.upper).length === 0;
  for (const line of since.slice(0, -1).toReversed()) {
    if (line === PRIVATE_LINE) place = findPrivateEntry(page, place.row);
    else if (line.trim()) place = findEntry(page, line, place.row);
    if (!place) return line === PRIVATE_LINE ? UNSURE : GONE;
  }
  return isWhole ? { ...place, keepsUpperRows: true } : place;
}

function promptsBetween({ rows, prompt }: Page, first: number, below: number): PromptRow[] {
  return rows.slice(first, below).flatMap((text, index) => {
    // Less likeness will do where the row is all but certainly not output.
    const isIdle = text.trimEnd().endsWith("^C") || (prompt.isBare && text.trim().length === 1);
    const found = prompt.split(text, LIKENESS.close) ?? (isIdle && prompt.split(text, LIKENESS.fair));
    return found ? [{ ...found, row: first + index }] : [];
  });
}

/** The first of the prompts after which no command has run: a bare Enter, a line given up, a key of ours. */
function firstIdlePrompt(
  { rows, prompt }: Page,
  prompts: PromptRow[],
  asking: Place,
  { since }: Sought,
  width?: number,
): PromptRow | undefined {
  let idle: PromptRow | undefined;
  for (const candidate of prompts.toReversed()) {
    const { row, typed } = candidate;
    const next = idle?.row ?? asking.row;
    const below = withoutUpperRows(rows.slice(row + 1, next), prompt.upper);
    const isMoreOfLine = (text: string, index: number): boolean =>
      !text.trim() || /^[a-z ]*>( |$)/.test(text) || (width !== undefined && isFull(rows[row + index]!, width));
    const isEmpty = NOTHING_TYPED.test(typed);
    const ours = since.length === 0 ? OUR_OWN.test(typed) : isEmpty && since.includes("");
    // bash lists completions below the line, as it does our key's messages, and then draws it again.
    const redrawn = !isEmpty && !prompt.isBare && (rows[next] ?? "").includes(candidate.prefix + " " + typed);
    const completed = redrawn || listsCompletions(typed, below);
    const byKey = /^[\w-]+: (warning: this command|claude proposed no command)/.test(below.find(Boolean) ?? "");
    if (!ours && !byKey && !completed && !typed.endsWith("^C") && !below.every(isMoreOfLine)) break;
    idle = candidate;
  }
  return idle;
}

/** Whether the rows hold several words, each of which goes on from the end of the line. */
function listsCompletions(typed: string, rows: string[]): boolean {
  const begun = typed.split(/[\s/=]/).at(-1)!;
  const words = rows.join(" ").match(/\S+/g) ?? [];
  return begun !== "" && words.length > 1 && words.every((word) => word.startsWith(begun));
}

/** Output that has no final newline, where the shell has drawn its prompt right after it. */
function unfinishedLine(prompt: Prompt, before: string, start: Entry | undefined): string | undefined {
  if (prompt.upper.length > 0) return undefined;
  const output = prompt.outputBefore(before);
  if (output || !start) return output;
  // With no PS1 to go by, the whole of it was taken for the prompt.
  const text = before.trimEnd();
  const at = startOfShape(text, shapeOf(start.before));
  return at && text[at - 1] !== " " && start.before.trim().length > 2 ? text.slice(0, at) : undefined;
}
