import { type CodeBlock, codeBlocks } from "./code-blocks.ts";
import { harmless } from "./sanitize.ts";
import type { Screen } from "./screen.ts";

interface Renderer {
  push(delta: string): string;
  end(): string;
}

/** Text on its way to stdout as it is written, paragraph after paragraph. */
export class LiveAnswer {
  /** The fenced blocks that were shown, in the order of their numbers. */
  readonly blocks: CodeBlock[] = [];
  private readonly rendersMarkdown: boolean;
  private readonly newRenderer: (blocksBefore: number) => Renderer;
  private renderer: Renderer | undefined;
  private paragraph = "";
  private gapOwed = false;

  /** Markdown for a terminal that can show it, harmless text for any other, and for a pipe the text itself. */
  constructor(
    private readonly screen: Screen,
    raw: boolean,
    numbered = true,
  ) {
    const { stdoutIsTerminal, dumb, columns, color } = screen.display;
    this.rendersMarkdown = stdoutIsTerminal && !dumb && !raw;
    this.newRenderer = (before) =>
      this.rendersMarkdown && markdown
        ? new markdown.MarkdownStream({ columns, color }, numbered ? before : undefined)
        : { push: stdoutIsTerminal ? harmless : (delta) => delta, end: () => "" };
  }

  static async on(screen: Screen, raw: boolean, numbered = true): Promise<LiveAnswer> {
    const answer = new LiveAnswer(screen, raw, numbered);
    await answer.prepare();
    return answer;
  }

  /** Before the first text. */
  prepare(): Promise<void> | undefined {
    return this.rendersMarkdown && !markdown ? loadMarkdown() : undefined;
  }

  push(delta: string): void {
    if (this.gapOwed) this.screen.write("\n");
    this.gapOwed = false;
    this.paragraph += delta;
    this.screen.write((this.renderer ??= this.newRenderer(this.blocks.length)).push(delta));
  }

  /** Writes what the renderer held back. What comes next starts on a new line, after an empty one if `gap`. */
  flush(gap = false): void {
    this.screen.write(this.renderer?.end() ?? "");
    this.screen.endLine();
    this.gapOwed = gap && (this.gapOwed || this.renderer !== undefined);
    this.renderer = undefined;
    this.blocks.push(...codeBlocks(this.paragraph));
    this.paragraph = "";
  }

  /** The same, for a paragraph that was cut off and will come again: its blocks do not count. */
  abandon(): void {
    this.paragraph = "";
    this.flush();
  }

  /** Below the answer, since the first block had to be drawn without its number. */
  hintAtBlocks(): void {
    const { length } = this.blocks;
    if (length > 1 && this.screen.display.stdoutIsTerminal)
      this.screen.progress(`· ${length} code blocks: /use N puts one on your command line, /copy N copies it`);
  }
}

let markdown: typeof import("./markdown/stream.ts") | undefined;

/** This takes as long as a warm answer, so it is best done while claude starts. */
export async function loadMarkdown(): Promise<void> {
  if (markdown) return;
  markdown = await import("./markdown/stream.ts");
  // V8 compiles each regular expression at its first use.
  const sample = new markdown.MarkdownStream({ columns: 80, color: true }, 0);
  sample.push("Some *words*, and `code`.\n");
  sample.end();
}
