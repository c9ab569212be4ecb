import stringWidth from "string-width";
import { type Look, paint } from "./style.ts";
import { IDEOGRAPH, LONGEST_WORD } from "./words.ts";

const PIECES = new RegExp(`[ \\t]|[^ \\t](?:(?!${IDEOGRAPH})[^ \\t])*`, "gu");
const STARTS_WITH_IDEOGRAPH = new RegExp(`^${IDEOGRAPH}`, "u");

/** What goes before a line's first row, and before the rest. Both are `width` columns wide. */
export interface Margin {
  first: string;
  rest: string;
  width: number;
}

export const NO_MARGIN: Margin = { first: "", rest: "", width: 0 };

/** Wraps one line of styled text. A word wider than the row is left whole, so that a URL or path can be copied. */
export class Wrapper {
  private used = 0;
  private gap = "";
  private gapStyle = "";
  private word = "";
  private paintedWord = "";
  private mayBreak = false;

  constructor(
    private readonly look: Look,
    private readonly margin: Margin,
    private readonly write: (text: string) => void,
  ) {
    write(margin.first);
  }

  add(text: string, style: string): void {
    for (const piece of text.match(PIECES) ?? []) {
      const isBlank = piece === " " || piece === "\t";
      if (isBlank || STARTS_WITH_IDEOGRAPH.test(piece)) {
        this.flush();
        this.mayBreak = true;
      }
      if (isBlank) {
        this.gap += " ";
        this.gapStyle = style;
      } else {
        this.addUnbroken(piece, style);
      }
    }
  }

  /** Adds to the current word, spaces and all. A newline in a command would be pasted with it. */
  addUnbroken(text: string, style: string): void {
    this.word += text;
    this.paintedWord += paint(text, style, this.look);
    if (this.word.length >= LONGEST_WORD) this.flush();
  }

  flush(): void {
    if (!this.word) return;
    const width = stringWidth(this.word);
    const overflows = this.margin.width + this.used + this.gap.length + width > this.look.columns;
    if (overflows && this.mayBreak && this.used > 0) {
      this.write(`\n${this.margin.rest}${this.paintedWord}`);
      this.used = width;
    } else {
      this.write(paint(this.gap, this.gapStyle, this.look) + this.paintedWord);
      this.used += this.gap.length + width;
    }
    this.gap = this.word = this.paintedWord = "";
    this.mayBreak = false;
  }
}
