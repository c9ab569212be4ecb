import type { Display } from "../protocol/display.ts";
import type { Output } from "../protocol/request.ts";
import { refreshProcessInfo } from "../system/process-table.ts";
import { clip, ERASE_LINE, paint } from "./ansi.ts";
import { harmless } from "./sanitize.ts";

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const TICK_MS = 100;
const TICKS_BETWEEN_CHECKS = 10;

/** An asker's stdout and stderr. They may share a terminal, so this keeps them off each other's lines. */
export class Screen {
  quiet = false;
  private midLine = false;
  private label: (() => string) | undefined;
  private ticker: NodeJS.Timeout | undefined;
  private drawn = false;
  private closed = false;

  constructor(
    private readonly output: Output,
    readonly display: Display,
    private readonly name: string,
  ) {}

  private get hasStatusLine(): boolean {
    return this.display.stderrIsTerminal && !this.display.dumb && !this.quiet;
  }

  /** Writes to stdout as it is. */
  write(text: string): void {
    if (!text || this.closed) return;
    // A pipe may end at the same terminal.
    this.erase();
    this.output.out(text);
    this.midLine = !text.endsWith("\n");
  }

  /** Writes whole lines to stdout, harmless if that is a terminal. */
  print(text: string): void {
    this.write(this.display.stdoutIsTerminal ? harmless(text) : text);
    if (this.midLine || !text) this.write("\n");
  }

  endLine(): void {
    if (this.midLine) this.write("\n");
  }

  error(message: string): void {
    this.line(`${this.name}: ${harmless(message)}`);
  }

  /** Returns whether it was shown. */
  notice(message: string): boolean {
    if (!this.quiet) this.line(this.dim(`${this.name}: ${harmless(message)}`));
    return !this.quiet;
  }

  /** A notice that is about the question, and so does not start with our name. */
  remark(text: string): void {
    if (!this.quiet) this.line(this.dim(harmless(text)));
  }

  /** A line that stays, for a terminal only. */
  progress(text: string, style: "dim" | "red" = "dim"): void {
    const { stderrIsTerminal, columns, color } = this.display;
    if (stderrIsTerminal && !this.quiet) this.line(paint(style, clip(text, columns), color));
  }

  /** Shows a line that passes, with the time so far, until the next call. No label takes it away. */
  status(label?: () => string): void {
    this.label = label;
    if (!label) return this.erase();
    if (this.ticker || !this.hasStatusLine || this.closed) return;
    const began = performance.now();
    let ticks = 0;
    let foreground = false;
    const draw = (): void => {
      if (!this.label || this.midLine) return;
      const text = `${SPINNER[(ticks - 1) % SPINNER.length]} ${((performance.now() - began) / 1000).toFixed(1)}s ${this.label()}`;
      this.drawn = foreground;
      if (foreground) this.output.err(ERASE_LINE + this.dim(clip(text, this.display.columns - 1)));
    };
    this.ticker = setInterval(() => {
      if (!this.label || this.midLine) return;
      if (ticks++ % TICKS_BETWEEN_CHECKS !== 0) return draw();
      void refreshProcessInfo().then((known) => {
        foreground = known && !this.closed && this.output.inForeground();
        draw();
      });
    }, TICK_MS);
  }

  /** Makes room for something else to use the terminal. */
  yield(): void {
    this.status();
    if (this.display.stdoutIsTerminal) this.endLine();
  }

  /** What a turn that was cut short still says is dropped. */
  close(): void {
    this.yield();
    clearInterval(this.ticker);
    this.closed = true;
  }

  private line(text: string): void {
    if (this.closed) return;
    this.erase();
    if (this.display.stdoutIsTerminal && this.display.stderrIsTerminal) this.endLine();
    this.output.err(`${text}\n`);
  }

  private erase(): void {
    if (this.drawn) this.output.err(ERASE_LINE);
    this.drawn = false;
  }

  private dim(text: string): string {
    return paint("dim", text, this.display.color && this.display.stderrIsTerminal);
  }
}
