import { LIKENESS, type Prompt } from "./prompt.ts";
import { matcher, type Rows, type Typed } from "./typed.ts";

export interface Page extends Rows {
  prompt: Prompt;
}

/** The place where a line was entered. */
export interface Entry extends Typed {
  row: number;
  likeness: number;
}

/** A wide gap leads to a right prompt. */
export const NOTHING_TYPED = /^(\s{4}|$)/;
const RECALLS_HISTORY = /^\^|!|^(r|fc)\b/;
/** In rows. */
const NEAR_BOTTOM = 6;
/** In columns, to bound the rows that a line can take. */
const NARROWEST = 20;

/**
 * The lowest place above `below` where the line follows a prompt. A higher one would be an earlier run, with other
 * commands after it. One that only faintly looks like a prompt is a last resort.
 */
export function findEntry(page: Page, line: string, below: number, top = 0): Entry | undefined {
  const { rows, prompt } = page;
  const match = matcher(page, line);
  let faint: Entry | undefined;
  for (let row = below - 1; row >= top; row--) {
    for (const typed of match(row)) {
      if (typed.next > below) continue;
      const entry = typed.before
        ? { ...typed, row, likeness: prompt.likenessBefore(typed.before) }
        : recalled(page, row, typed.next);
      if (entry && entry.likeness >= LIKENESS.fair) return entry;
      if (entry?.likeness === LIKENESS.faint) faint ??= entry;
    }
    if (faint && faint.row > row && prompt.split(rows[row]!, LIKENESS.close)) break;
  }
  return faint;
}

/** After `sudo !!`, the shell prints the whole line on a row of its own. */
function recalled({ rows, prompt }: Page, row: number, next: number): Entry | undefined {
  const above = rows[row - 1] ?? "";
  for (const likeness of [LIKENESS.close, LIKENESS.fair, ...(prompt.isKnown ? [] : [LIKENESS.faint])]) {
    const found = prompt.split(above, likeness);
    if (!found) continue;
    if (/^\s/.test(found.typed) || !RECALLS_HISTORY.test(found.typed)) return undefined;
    return { before: above.trimEnd().slice(0, -found.typed.length), row: row - 1, next, likeness };
  }
  return undefined;
}

/**
 * The lowest line above `below` that may have been entered at a prompt, if it surely was, and began with a space. The
 * search for earlier commands goes on from there, and so never strays into what the private one printed.
 */
export function findPrivateEntry({ rows, prompt }: Page, below: number): Pick<Entry, "row" | "before"> | undefined {
  for (let row = below - 1; row >= 0; row--) {
    const certain = prompt.split(rows[row]!, LIKENESS.close);
    const found = certain ?? prompt.split(rows[row]!, LIKENESS.fair);
    if (!found || NOTHING_TYPED.test(found.typed) || found.typed.endsWith("^C")) continue;
    return certain && /^\s/.test(found.typed) ? { row, before: found.prefix } : undefined;
  }
  return undefined;
}

/** The line that is running, whatever its prompt looks like. Below it may stand our notices, or with `midTurn` anything. */
export function findAskingEntry(page: Page, line: string, midTurn = false): Entry | undefined {
  const { rows } = page;
  if (midTurn) return findEntry(page, line, rows.length);
  const match = matcher(page, line);
  const top = Math.max(0, rows.length - NEAR_BOTTOM - line.split("\n").length - Math.ceil(line.length / NARROWEST));
  const entry = findEntry(page, line, rows.length, top);
  if (entry) return entry;
  for (let row = rows.length - 1; row >= top; row--) {
    const typed = match(row).find(({ before, next }) => before.trim() && next === rows.length);
    if (typed) return { ...typed, row, likeness: LIKENESS.none };
  }
  return undefined;
}
