import { STYLE } from "./style.ts";

export interface Emphasis {
  marker: string;
  style: string;
  /** Tested on the text from one character before the marker. */
  opens: RegExp;
  /** Finds a closing marker together with the character before it. */
  closes: RegExp;
  /** Like `opens`, for a marker so surely emphasis that a long span need not wait for its end. */
  surelyOpens?: RegExp;
}

/** Stricter than CommonMark, so that snake_case, __init__, 2*3*4, *.ts and **kwargs stay as they were written. */
export const EMPHASES: Emphasis[] = [
  {
    marker: "**",
    style: STYLE.bold,
    opens: /^(?!\/\*\*\W|.\*\*\/(?:\S*\/)?\*)[^A-Za-z0-9*]\*\*(?!\*\*)[^\s,)]/s,
    closes: /(?!\/\*\*[/\w])\S\*\*/,
    surelyOpens: /^.\*\*(?!kw|args)[\p{L}\d`"“[]/su,
  },
  {
    marker: "*",
    style: STYLE.italic,
    opens: /^[^A-Za-z0-9*/.)\]=-]\*[^\s*/.,)'=-]/,
    closes: /[^\s*/(]\*(?:\*\*)?(?![*A-Za-z0-9])/,
    surelyOpens: /^\n\*\p{Lu}/u,
  },
  { marker: "__", style: STYLE.bold, opens: /^[\s(]__(?![a-z_\d]+__)[^\s_]/, closes: /[^\s_]__(?!\w)/ },
  { marker: "_", style: STYLE.italic, opens: /^[\s("“]_[^\s_]/, closes: /[^\s_]_(?![\p{L}\d_])/u },
  { marker: "~~", style: STYLE.strike, opens: /^[^~]~~[^\s~]/, closes: /[^\s~]~~/ },
];
