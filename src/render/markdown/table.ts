import stringWidth from "string-width";
import { Inline } from "./inline.ts";
import { type Look, paint, STYLE } from "./style.ts";
import { NO_MARGIN, Wrapper } from "./wrap.ts";

const CELL = /((?:\\.|`[^`]*`|[^|])*)\|/g;
const GAP = " │ ";
const NARROWEST_WRAPPED_COLUMN = 10;

export function isDelimiterRow(line: string): boolean {
  return line.trimStart().startsWith("|") && cellsOf(line).every((cell) => /^:?-+:?$/.test(cell));
}

/** Lays out a table as a grid, or as one record for each row when its words do not fit side by side. */
export class Table {
  private readonly header: string[];
  private readonly delimiters: string[];
  private widths: number[] = [];

  constructor(
    header: string,
    delimiter: string,
    private readonly look: Look,
  ) {
    this.header = cellsOf(header);
    this.delimiters = cellsOf(delimiter);
  }

  /** A long table comes in batches. Its header is repeated when a batch needs other widths. */
  lines(batch: string[]): string[] {
    const rows = batch.map(cellsOf);
    const widths = this.fit([this.header, ...rows]);
    if (!widths) return this.records(rows);
    const resized = widths.join() !== this.widths.join();
    this.widths = widths;
    const rule = paint(widths.map((width) => "─".repeat(width)).join("─┼─"), STYLE.dim, this.look);
    const body = rows.map((row) => this.row(row, STYLE.plain));
    const between = body.some((lines) => lines.length > 1) ? [rule] : [];
    const top = resized ? [...this.row(this.header, STYLE.bold), rule] : between;
    return [...top, ...body.flatMap((lines, index) => (index ? [...between, ...lines] : lines))];
  }

  private fit(rows: string[][]): number[] | undefined {
    const count = Math.max(...rows.map((row) => row.length));
    const widest = (column: number, limit: number): number =>
      rows
        .flatMap((row) => this.wrap(row[column], limit))
        .reduce((width, line) => Math.max(width, stringWidth(line)), 1);
    const columns = Array.from({ length: count }, (_, column) => ({
      wanted: Math.max(widest(column, Infinity), this.widths[column] ?? 0),
      width: widest(column, 1),
    }));
    for (const column of columns) {
      column.width = Math.max(column.width, Math.min(column.wanted, NARROWEST_WRAPPED_COLUMN));
    }
    let spare = columns.reduce((left, { width }) => left - width - GAP.length, this.look.columns + GAP.length);
    if (spare < 0) return undefined;
    for (; spare > 0; spare--) {
      const [narrowest] = columns.filter(({ width, wanted }) => width < wanted).sort((a, b) => a.width - b.width);
      if (!narrowest) break;
      narrowest.width++;
    }
    return columns.map(({ width }) => width);
  }

  private row(cells: string[], style: string): string[] {
    const wrapped = this.widths.map((width, column) => this.wrap(cells[column], width, style));
    const height = Math.max(...wrapped.map((lines) => lines.length));
    return Array.from({ length: height }, (_, index) =>
      wrapped
        .map((lines, column) => this.pad(lines[index] ?? "", column))
        .join(` ${paint(GAP.trim(), STYLE.dim, this.look)} `)
        .trimEnd(),
    );
  }

  private pad(text: string, column: number): string {
    const spare = Math.max(this.widths[column]! - stringWidth(text), 0);
    const delimiter = this.delimiters[column] ?? "";
    const before = !delimiter.endsWith(":") ? 0 : delimiter.startsWith(":") ? spare >> 1 : spare;
    return " ".repeat(before) + text + " ".repeat(spare - before);
  }

  private records(rows: string[][]): string[] {
    const rule = paint("─".repeat(Math.max(this.look.columns, 1)), STYLE.dim, this.look);
    const fields = (row: string[]): string[] =>
      Array.from({ length: Math.max(row.length, this.header.length) }, (_, column) => {
        const name = this.header[column] ? `${this.header[column]}: ` : "";
        return this.wrap(row[column], this.look.columns, STYLE.plain, name);
      }).flat();
    return (rows.length ? rows : [[]]).flatMap((row) => [rule, ...fields(row)]);
  }

  private wrap(cell = "", columns: number, style: string = STYLE.plain, name = ""): string[] {
    const look = { ...this.look, columns };
    const hanging = name ? { first: "", rest: "  ", width: 2 } : NO_MARGIN;
    return cell.split(/<br ?\/?>(?=[^`]*(?:`[^`]*`[^`]*)*$)/).flatMap((part, index) => {
      let text = "";
      const margin = index ? { ...hanging, first: hanging.rest } : hanging;
      const wrapper = new Wrapper(look, margin, (piece) => (text += piece));
      if (index === 0) new Inline(look, wrapper, STYLE.bold).end(name);
      new Inline(look, wrapper, style).end(part.trim());
      return text.split("\n");
    });
  }
}

function cellsOf(line: string): string[] {
  const row = line.trim().slice(1);
  const closed = /(?<!\\)\|$/.test(row) ? row : `${row} |`;
  return Array.from(closed.matchAll(CELL), (match) => match[1]!.trim().replaceAll("\\|", "|"));
}
