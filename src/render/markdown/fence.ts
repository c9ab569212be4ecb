const OPENING = /^((?:[ \t>]|[-*+] |\d{1,9}[.)] ){0,200})(`{3,}(?!.*`)|~{3,})(.*)$/s;
const INNER_FENCE = /^( {0,3}|[-*+] |\d[.)] )(`{3,}|~{3,})([^`]*)$/;
const MARKDOWN = ["markdown", "md", "mdx", "gfm"];
/** What stands above a block in a document: an empty line, a heading, or a line that ends with a colon. */
const LEADS_TO_BLOCK = /^\s*$|^#+ |:\**\s*$/;

/**
 * A fenced block's bounds. marked's lexer is not used: it cannot stream, and in lists it turns tabs into spaces.
 *
 * Models put fences inside a fence of the same length, where CommonMark would end the block early. Here a fence that
 * names a language opens an inner block. So does a bare one in a Markdown document, if it stands where a block would
 * start and has text right below it.
 */
export class Fence {
  readonly language: string;
  private readonly quotes: RegExp;
  private readonly indent: RegExp;
  /** The markers of this block and of those that are open inside it. */
  private readonly open: string[];
  /** A bare fence that may be the end, which the next line will tell. */
  private undecided: { code: string; marker: string } | undefined;
  private previous: string | undefined;
  private heldProse = false;
  /** Whether a bare fence may open an inner block. */
  guesses = true;

  static openedBy(line: string): Fence | undefined {
    const [, prefix = "", marker, info = ""] = OPENING.exec(line) ?? [];
    return marker ? new Fence(prefix, marker, info.trim()) : undefined;
  }

  private constructor(
    prefix: string,
    readonly marker: string,
    readonly info: string,
  ) {
    const levels = prefix.split(/> ?/);
    const indent = levels.at(-1)!;
    this.language = /^[\w+#-]*/.exec(info)![0].toLowerCase();
    this.quotes = new RegExp(`^(?:[ \\t]*> ?){${levels.length - 1}}`);
    this.indent = new RegExp(`^${indent.includes("\t") ? "[ \\t]" : " "}{0,${indent.length}}`);
    this.open = [marker];
  }

  get isClosed(): boolean {
    return this.open.length === 0;
  }

  /** Once the text is whole: whether a bare fence that was taken for an inner block's was this block's end after all. */
  get guessedWrong(): boolean {
    return this.heldProse || (!this.isClosed && !this.undecided);
  }

  /** False once the quote around the block has ended. */
  contains(line: string): boolean {
    return this.quotes.test(line);
  }

  /** Takes the next line, and returns the lines that are now known to be code. Undefined for a line past the block. */
  read(line: string): string[] | undefined {
    if (this.isClosed || !this.contains(line)) return undefined;
    const code = line.replace(this.quotes, "").replace(this.indent, "");
    const known: string[] = [];
    if (this.undecided) {
      if (!code.trim()) return undefined;
      known.push(this.undecided.code);
      this.open.push(this.undecided.marker);
      this.undecided = undefined;
    }
    this.followFences(code);
    this.previous = code;
    return this.isClosed || this.undecided ? known : [...known, code];
  }

  private followFences(code: string): void {
    const [, prefix = "", marker = "", info = ""] = INNER_FENCE.exec(code) ?? [];
    if (!marker.startsWith(this.open.at(-1)!)) return;
    if (/^ ?[\w{]/.test(info) || prefix.trim()) this.open.push(marker);
    else if (info.trim()) return;
    else if (this.mayOpenBareBlock()) this.undecided = { code, marker };
    else {
      // Code seldom ends with a colon, and the sentence before a block mostly does.
      this.heldProse ||= this.open.length > 1 && /:\**\s*$/.test(this.previous ?? "");
      this.open.pop();
    }
  }

  private mayOpenBareBlock(): boolean {
    if (!this.guesses || this.open.length > 1 || this.previous === undefined) return false;
    return MARKDOWN.includes(this.language) && LEADS_TO_BLOCK.test(this.previous);
  }
}
