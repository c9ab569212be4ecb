import { type ShjLanguageData, type ShjToken, tokenizeWith } from "@speed-highlight/core/tokenize";
import { grammarFor } from "./languages.ts";
import { type Look, paint, STYLE } from "./style.ts";

/** Some grammars take quadratic time on a line. */
const LONGEST_LINE = 500;
const MAY_SPAN_LINES = /\/\*|"""|'''|`/;

const TOKEN_STYLES: Partial<Record<ShjToken, string>> = {
  kwd: STYLE.magenta,
  section: STYLE.magenta,
  str: STYLE.green,
  insert: STYLE.green,
  deleted: STYLE.red,
  cmnt: STYLE.dim,
  func: STYLE.blue,
  var: STYLE.blue,
  class: STYLE.cyan,
  type: STYLE.cyan,
  num: STYLE.cyan,
  bool: STYLE.cyan,
};

/** Colours a block a line at a time, at a cost that does not grow with the block. */
export class Highlighter {
  private readonly grammar: ShjLanguageData | undefined;
  /** The line that began a comment or string that is still open. It is read again before each line. */
  private opening = "";

  constructor(
    language: string,
    private readonly look: Look,
  ) {
    this.grammar = look.color ? grammarFor(language) : undefined;
  }

  line(code: string): string {
    if (!this.grammar || code.length > LONGEST_LINE) return code;
    let painted = "";
    let position = -this.opening.length;
    let lastType: ShjToken | undefined;
    // The space on a further line shows whether the last token runs on.
    tokenizeWith(`${this.opening}${code}\n `, this.grammar, (token, type) => {
      const text = code.slice(Math.max(position, 0), Math.max(position + token.length, 0));
      painted += paint(text, (type && TOKEN_STYLES[type]) ?? STYLE.plain, this.look);
      position += token.length;
      if (token) lastType = type;
    });
    if (lastType !== "str" && lastType !== "cmnt") this.opening = "";
    else if (!this.opening && MAY_SPAN_LINES.test(code)) this.opening = `${code}\n`;
    return painted;
  }
}
