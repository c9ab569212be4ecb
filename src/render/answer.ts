import { harmless } from "./sanitize.ts";
import type { Screen } from "./screen.ts";

interface Renderer {
  push(delta: string): string;
  end(): string;
}

/** Text on its way to stdout as it is written, paragraph after paragraph. */
export class LiveAnswer {
  private readonly screen: Screen;
  private readonly newRenderer: () => Renderer;
  private renderer: Renderer | undefined;
  private gapOwed = false;

  private constructor(screen: Screen, newRenderer: () => Renderer) {
    this.screen = screen;
    this.newRenderer = newRenderer;
  }

  /** Markdown for a terminal that can show it, harmless text for any other, and for a pipe the text itself. */
  static async on(screen: Screen, raw: boolean): Promise<LiveAnswer> {
    const { stdoutIsTerminal, dumb, columns, color } = screen.display;
    if (!stdoutIsTerminal || dumb || raw) {
      return new LiveAnswer(screen, () => ({ push: stdoutIsTerminal ? harmless : (delta) => delta, end: () => "" }));
    }
    const { MarkdownStream } = await (markdown ??= import("./markdown/stream.ts"));
    return new LiveAnswer(screen, () => new MarkdownStream({ columns, color }));
  }

  push(delta: string): void {
    if (this.gapOwed) this.screen.write("\n");
    this.gapOwed = false;
    this.screen.write((this.renderer ??= this.newRenderer()).push(delta));
  }

  /** Writes what the renderer held back. What comes next starts on a new line, after an empty one if `gap`. */
  flush(gap = false): void {
    this.screen.write(this.renderer?.end() ?? "");
    this.screen.endLine();
    this.gapOwed = gap && (this.gapOwed || this.renderer !== undefined);
    this.renderer = undefined;
  }
}

let markdown: Promise<typeof import("./markdown/stream.ts")> | undefined;
