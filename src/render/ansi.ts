import { paint as paintStyle, STYLE } from "./markdown/style.ts";
import { harmless } from "./sanitize.ts";

export const ERASE_LINE = "\r\x1b[K";

export function paint(style: keyof typeof STYLE, text: string, color: boolean): string {
  return paintStyle(text, STYLE[style], { color });
}

/** One line of at most `columns` cells. Anything that may be wide counts as two, to spare the width tables. */
export function clip(text: string, columns: number): string {
  const line = harmless(text.slice(0, columns * 4)).replace(/\s+/g, " ");
  let kept = "";
  let width = 0;
  for (const character of line) {
    width += cellsOf(character);
    if (width >= columns) return `${kept}…`;
    kept += character;
  }
  return kept;
}

/** The end of a line that is being typed, with its spaces as they are. */
export function clipStart(text: string, columns: number): string {
  const characters = [
    ...harmless(text.slice(-columns * 2))
      .replaceAll("\n", "↵")
      .replaceAll("\t", " "),
  ];
  let width = 0;
  const firstLost = characters.findLastIndex((character) => (width += cellsOf(character)) >= columns);
  return (firstLost < 0 ? "" : "…") + characters.slice(firstLost + 1).join("");
}

/** As `clip` counts them. */
export function cellsOf(text: string): number {
  return [...text].reduce((sum, one) => sum + (one >= "\u1100" && !/[…→↵−\u2800-\u28ff]/.test(one) ? 2 : 1), 0);
}
