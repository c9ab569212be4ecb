import stringWidth from "string-width";

const PIECE = /\x1b\[[\d;]*m|[^]/gu;
const RESET = "\x1b[0m";
const TAB_STOP = 8;

/** The rows that a text takes on a terminal, each with its own colours. What may be wide counts as wide. */
export function rowsOf(text: string, columns: number): string[] {
  return text.split("\n").flatMap((line) => {
    const rows: string[] = [];
    let row = "";
    let used = 0;
    let style = "";
    for (const [piece] of line.matchAll(PIECE)) {
      const width = widthOf(piece, used);
      if (used > 0 && used + width > columns) {
        rows.push(style ? row + RESET : row);
        row = style;
        used = 0;
      }
      if (piece.startsWith("\x1b")) style = piece === RESET ? "" : piece;
      row += piece === "\t" ? " ".repeat(width) : piece;
      used += width;
    }
    return [...rows, row];
  });
}

function widthOf(piece: string, column: number): number {
  if (piece === "\t") return TAB_STOP - (column % TAB_STOP);
  if (piece.startsWith("\x1b")) return 0;
  return piece < "\x7f" ? 1 : Math.max(1, stringWidth(piece, { ambiguousIsNarrow: false }));
}
