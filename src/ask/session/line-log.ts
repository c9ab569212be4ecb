import type { EnteredLine } from "../../protocol/entered-lines.ts";

/** Room for fifty commands with several questions after each. */
const LINES_KEPT = 300;

/** A shell sends only its last sixty lines or so, and questions count among them. This keeps the earlier ones. */
export class LineLog {
  /** By a line's number: how many lines it printed, if that is known, where claude's words follow them with no prompt in between. */
  readonly printedLines = new Map<number, number | undefined>();
  private kept: EnteredLine[] = [];

  /** Returns these lines, after the known ones that lead up to them. */
  extend(lines: EnteredLine[]): EnteredLine[] {
    const first = lines[0]?.number;
    if (first === undefined) return lines;
    const previous = this.kept.findLastIndex(({ number }) => number === first - 1);
    const all = [...this.kept.slice(0, previous + 1), ...lines].slice(-LINES_KEPT);
    // A request from a subshell, or a hint, can be older than one that came before it.
    if ((all.at(-1)?.number ?? 0) >= (this.kept.at(-1)?.number ?? 0)) this.kept = all;
    return all;
  }
}
