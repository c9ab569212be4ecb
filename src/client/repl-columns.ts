const MOST_SHOWN = 120;
const GAP = 2;

/** Tab's list of choices, in rows that fit the terminal. */
export function inColumns(choices: string[], columns: number): string {
  const shown = choices.slice(0, MOST_SHOWN);
  const width = Math.max(...shown.map((choice) => choice.length)) + GAP;
  const perRow = Math.max(1, Math.floor(columns / width));
  const cells = shown.map((choice, index) =>
    (index + 1) % perRow === 0 || index === shown.length - 1 ? `${choice}\n` : choice.padEnd(width),
  );
  return cells.join("") + (choices.length > shown.length ? `and ${choices.length - shown.length} more\n` : "");
}
