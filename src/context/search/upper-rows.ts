import { shapeOf, startOfShape } from "./prompt.ts";

/**
 * The rows without the upper part of a prompt at their end. A transient prompt has left none there. With `areThere`,
 * they go even if they have changed beyond recognition, as they do with the directory.
 */
export function withoutUpperRows(rows: string[], upper: string[], areThere = false): string[] {
  const kept = [...rows];
  for (const expected of upper.toReversed()) {
    const row = kept.at(-1)?.trimEnd();
    if (row === undefined) break;
    if (!expected.trim()) {
      if (!row) kept.pop();
    } else if (resembles(row, expected)) {
      kept.pop();
    } else {
      // Output with no final newline runs into the prompt's first row.
      const at = expected === upper[0] ? startOfShape(row, shapeOf(expected)) : undefined;
      if (at !== undefined && row[at - 1] !== " ") kept[kept.length - 1] = row.slice(0, at);
      else if (areThere) {
        kept.pop();
        continue;
      }
      break;
    }
  }
  return kept;
}

/** For want of PS1: a blank row and then a like one, above two prompts. It is how starship and pure begin. */
export function guessUpperRows(rows: string[], first: number, second: number): string[] {
  const one = rows[first - 1];
  const other = rows[second - 1];
  const setOff = [first, second].every((row) => !rows[row - 2]?.trim());
  return one && other && setOff && !/: /.test(other) && resembles(one, other) ? ["", other] : [];
}

/** It may have gained or lost a part, such as a status or "took 3s". */
function resembles(row: string, expected: string): boolean {
  const words = wordsOf(row);
  const known = wordsOf(expected);
  if (words[0] === known[0]) return true;
  const shared = words.filter((word) => known.includes(word)).length;
  return known.includes(words[0]!) ? shared * 2 >= words.length : words[1] === known[0] && shared * 2 >= known.length;
}

function wordsOf(row: string): string[] {
  return row.trim().replace(/\d+/g, "0").split(/\s+/);
}
