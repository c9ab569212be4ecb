import type { Display } from "../protocol/display.ts";
import type { Output } from "../protocol/request.ts";
import { refreshProcessInfo } from "../system/process-table.ts";
import { cellsOf, clip, clipStart, paint } from "./ansi.ts";
import { footerOf } from "./footer.ts";
import { wrapped } from "./prose.ts";
import { harmless } from "./sanitize.ts";

const SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏";
const TICK_MS = 100;
const TICKS_BETWEEN_CHECKS = 10;

/** What passes with the status line. */
export interface Panel {
  /** What the user is typing. */
  typing?: string;
  /** What they have entered, and claude has yet to take. */
  entered?: string[];
  /** For the end of the status line. */
  hint?: string;
  /** The last lines of a running command. */
  output?: string[];
}

/** An asker's stdout and stderr. They may share a terminal, so this keeps them off each other's lines. */
export class Screen {
  quiet = false;
  private midLine = false;
  private label: (() => string) | undefined;
  private ticker: NodeJS.Timeout | undefined;
  /** Its start, such as "⠋ 1.2s". Undefined while it may not be drawn. */
  private clock: string | undefined;
  private readonly panel: Panel = {};
  /** What takes the footer away, while there is one. */
  private eraser = "";
  private yielded = false;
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
    this.keepTypingInSight();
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
    const { stderrIsTerminal, columns } = this.display;
    const text = `${this.name}: ${harmless(message)}`;
    if (!this.quiet) this.line(this.dim(stderrIsTerminal ? wrapped(text, columns) : text));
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
    if (!label) return this.isTyping ? this.draw() : this.erase();
    this.yielded = false;
    if (this.ticker || !this.hasStatusLine || this.closed) return;
    const began = performance.now();
    let ticks = 0;
    let foreground = false;
    const draw = (): void => {
      if (!this.label || this.midLine) return;
      const seconds = ((performance.now() - began) / 1000).toFixed(1);
      this.clock = foreground ? `${SPINNER[(ticks - 1) % SPINNER.length]} ${seconds}s` : undefined;
      // In the background, the row that we drew has long been the shell's.
      if (foreground) this.draw();
      else this.eraser = "";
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

  /** Output shows with the status line's next step, and the user's own words at once. */
  show(change: Panel): void {
    Object.assign(this.panel, change);
    if (change.typing !== undefined) this.draw();
  }

  /** For a bell or a notification, which moves no cursor. */
  signal(sequence: string): void {
    if (this.hasStatusLine && !this.closed) this.output.err(sequence);
  }

  /** After `yield`. A status line does the same. */
  resume(): void {
    this.yielded = false;
    this.draw();
  }

  /** Makes room for something else to use the terminal. */
  yield(): void {
    this.yielded = true;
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
    this.keepTypingInSight();
  }

  private get isTyping(): boolean {
    return !this.yielded && Boolean(this.panel.typing || this.panel.entered?.length);
  }

  private keepTypingInSight(): void {
    if (this.isTyping) this.draw();
  }

  private draw(): void {
    const rows = this.closed || this.yielded ? [] : this.rows();
    if (rows.length === 0) return this.erase();
    const { draw, erase } = footerOf(rows, this.midLine);
    this.output.err((draw.startsWith(this.eraser) ? "" : this.eraser) + draw);
    this.eraser = erase;
  }

  private rows(): string[] {
    const { typing, entered = [], hint, output = [] } = this.panel;
    const width = this.display.columns - 1;
    const end = hint && cellsOf(hint) * 2 < width ? ` · ${hint}` : "";
    const label = this.clock && !this.midLine && this.label?.();
    const status = label
      ? [clip(`${this.clock} ${label}`, width - cellsOf(end)) + end, ...output.map((line) => clip(`│ ${line}`, width))]
      : [];
    const waiting = entered.slice(-2).map((line) => clip(`next for claude: ${line}`, width));
    const passing = [...status, ...waiting].map((row) => this.dim(row));
    return typing ? [`> ${clipStart(typing, width - 2)}`, ...passing] : passing;
  }

  private erase(): void {
    if (this.eraser) this.output.err(this.eraser);
    this.eraser = "";
  }

  private dim(text: string): string {
    return paint("dim", text, this.display.color && this.display.stderrIsTerminal);
  }
}
