import { isFull } from "./rows.ts";

/** What differs between a line in history and on the screen: wrapping, and how its several lines were joined. */
const LAYOUT = /[\s;\\↵]/;
/** The shells' own, or a theme's sign, such as starship's ∙. */
const CONTINUATION_PROMPT = /^([a-z ]{0,40}>|[^\p{ASCII}\p{L}]{1,2})( |$)/u;
/** Room for a right prompt and its padding. */
const WIDEST_ROW = 1000;

export interface Rows {
  rows: string[];
  spell: (text: string) => string;
  /** The terminal's width, if a right prompt may stand close to the line: in zsh one space away, and in fish none. */
  margin?: number;
}

export interface Typed {
  /** What stands before the line on its first row. */
  before: string;
  /** The row after its last. */
  next: number;
}

/** Gives each way in which the line can be read as beginning on a row, and ending where a row does. */
export function matcher({ rows, spell, margin }: Rows, line: string): (row: number) => Typed[] {
  const lettersOf = (text: string): string => spell(text.replace(new RegExp(LAYOUT, "g"), "")).replace(/\s/g, "");
  const wanted = lettersOf(line);
  const onFirstRow = lettersOf(line.split("\n", 1)[0]!).length;
  const newline = spell("↵");

  /** How much of the line has been seen by the end of this text, or -1 if the text holds something else. */
  function consume(text: string, from: number, seen: number): number {
    for (let at = from; at < text.length; at++) {
      if (text[at] === wanted[seen]) seen++;
      else if (!LAYOUT.test(text[at]!) && text[at] !== newline)
        return at > from && isRightPrompt(text, at, seen) ? seen : -1;
    }
    return seen;
  }

  function isRightPrompt(text: string, at: number, seen: number): boolean {
    if (text.endsWith("  ", at)) return true;
    if (!margin || seen !== onFirstRow || text.length > WIDEST_ROW) return false;
    // zsh keeps the last column free.
    return isFull(text, margin) || isFull(text, margin - 1);
  }

  function endOf(row: number, from: number): number | undefined {
    let seen = consume(rows[row]!, from, 0);
    while (seen > 0 && seen < wanted.length && ++row < rows.length) {
      const text = rows[row]!;
      seen = Math.max(consume(text, 0, seen), consume(text.replace(CONTINUATION_PROMPT, ""), 0, seen));
    }
    return seen === wanted.length ? row + 1 : undefined;
  }

  return (row) => {
    const text = rows[row]!;
    const found: Typed[] = [];
    const first = line.trimStart().startsWith("\\") ? "\\" : wanted[0];
    if (!first) return found;
    const earliest = text.length - line.length - WIDEST_ROW;
    for (let at = text.indexOf(first, earliest); at >= 0; at = text.indexOf(first, at + 1)) {
      const next = endOf(row, at);
      if (next !== undefined) found.push({ before: text.slice(0, at), next });
    }
    return found;
  };
}
