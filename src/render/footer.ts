// The rows that pass, below what has been written. The cursor never leaves the first of them, so whoever is left with
// the terminal can take them away without knowing how many there are.
import { ERASE_LINE } from "./ansi.ts";

const SAVE = "\x1b7";
const RESTORE = "\x1b8";
/** One row down in the same column, scrolling if need be. */
const DOWN = "\x1bD";
/** The row goes first, since on the top row tmux would save what this clears to its history. */
const ERASE_BELOW = `${ERASE_LINE}\x1b[J`;

export interface Footer {
  draw: string;
  erase: string;
}

/** With `midLine` the cursor is within a line of the answer, and stays there. */
export function footerOf(rows: string[], midLine: boolean): Footer {
  const [first = "", ...others] = rows;
  if (midLine) {
    const makeRoom = DOWN.repeat(rows.length) + up(rows.length);
    return { draw: makeRoom + SAVE + unwrapped(below(rows)) + RESTORE, erase: `${SAVE}\x1b[B${ERASE_BELOW}${RESTORE}` };
  }
  if (others.length === 0) return { draw: ERASE_LINE + unwrapped(first), erase: ERASE_LINE };
  return { draw: unwrapped(below(others) + up(others.length) + ERASE_LINE + first), erase: ERASE_BELOW + ERASE_LINE };
}

/** In a window that has become narrower, a row that wraps would spoil the count. */
function unwrapped(text: string): string {
  return `\x1b[?7l${text}\x1b[?7h`;
}

function below(rows: string[]): string {
  return rows.map((row) => `\r\n${row}`).join("");
}

function up(rows: number): string {
  return `\x1b[${rows}A`;
}
