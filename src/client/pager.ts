import { rowsOf } from "../render/pages.ts";

export interface Size {
  columns: number;
  rows: number;
}

/** A prompt's text, a screen at a time. Its last lines are the question, which ends each page. */
export class Pager {
  /** Whether it is too long for one screen. */
  readonly paged: boolean;
  private readonly question: string;
  private readonly body: string[];
  private readonly height: number;
  private top = 0;

  constructor(
    private readonly text: string,
    { columns, rows }: Size,
    questionLines = 1,
  ) {
    const split = text.length - text.split("\n").slice(-questionLines).join("\n").length - 1;
    this.question = text.slice(split + 1);
    this.body = split < 0 ? [] : rowsOf(text.slice(0, split), columns);
    this.paged = this.body.length > 0 && this.body.length + rowsOf(this.question, columns).length >= rows;
    const footer = rowsOf(`${this.position(this.body.length, this.body.length - 1)}\n${this.question}`, columns);
    this.height = Math.max(1, rows - footer.length - 2);
  }

  get page(): string {
    if (!this.paged) return this.text;
    const shown = this.body.slice(this.top, this.top + this.height);
    return [...shown, this.position(this.top + 1, this.top + shown.length), this.question].join("\n");
  }

  /** Whether these keys are for paging. One that is held down comes several times in a read. */
  turn(keys: string): boolean {
    const step = /^( |\x1b(\[6~|[[O]B))+$/.test(keys)
      ? this.height
      : /^(b|\x1b(\[5~|[[O]A))+$/.test(keys)
        ? -this.height
        : 0;
    if (this.top + step < this.body.length) this.top = Math.max(0, this.top + step);
    return this.paged && step !== 0;
  }

  private position(first: number, last: number): string {
    const more = this.body.length - last;
    const place = `Lines ${first}-${last} of ${this.body.length}`;
    return more > 0
      ? `── ${place}: THERE IS MORE. Space shows it, b goes back ──`
      : `── ${place}, the end. b goes back ──`;
  }
}
