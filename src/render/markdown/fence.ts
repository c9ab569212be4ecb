const OPENING = /^((?:[ \t>]|[-*+] |\d{1,9}[.)] ){0,200})(`{3,}(?!.*`)|~{3,})(.*)$/s;

/** A fenced block's bounds. marked's lexer is not used: it cannot stream, and in lists it turns tabs into spaces. */
export class Fence {
  readonly language: string;
  private readonly quotes: RegExp;
  private readonly indent: RegExp;
  private readonly closing: RegExp;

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
    this.closing = new RegExp(`^ {0,3}${marker[0]}{${marker.length},}[ \\t]*$`);
  }

  /** False once the quote around the block has ended. */
  contains(line: string): boolean {
    return this.quotes.test(line);
  }

  isClosedBy(line: string): boolean {
    return this.closing.test(this.code(line));
  }

  code(line: string): string {
    return line.replace(this.quotes, "").replace(this.indent, "");
  }
}
