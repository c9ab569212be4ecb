import { type Piece, scan, type Word } from "./scan.ts";

/** `!!`, `!$` and their like, as a word of their own or the start of a path, are meant for the history. */
const HISTORY_WORD = /!(?:[!$^*]|-?\d+)(?::[\w$^*-]+)*(?![^\s;&|<>)/])/y;
/** The characters before which a `!` is plain text to each shell. */
const DISARMS = { zsh: /^[ \t\n=(};'`]?$/, bash: /^[ \t\n=]?$/ };
const URL_WITH_QUERY = /^(?:[\w-]+=)?[a-z][a-z\d+.-]*:\/\/[^?]*\?/i;

/**
 * A prompt reads a line otherwise than a script does: `!` and a leading `^` recall history, and by default zsh knows no
 * comments. This gives a text that means the same in both, whichever of those options are on.
 */
export function runnable(command: string, shell: string): string {
  const name = /^(?:zsh|bash)(?= |$)/.exec(shell)?.[0];
  if (name === "zsh") return new Rewriter(withoutComments(command), name, false).rewrite();
  // bash spares the ! of "hi!" only where it knows that the quote closes: not in old releases, nor in every nesting.
  if (name === "bash") return new Rewriter(command, name, !/ (?:3|4\.[0-3])\./.test(shell)).rewrite();
  return command;
}

function withoutComments(command: string): string {
  let result = "";
  let at = 0;
  for (const { kind, start, source } of scan(command).pieces) {
    if (kind !== "comment") continue;
    let from = start;
    while (from > at && /[ \t]/.test(command[from - 1]!) && command[from - 2] !== "\\") from--;
    // After a backslash, the comment's newline is what ends the command.
    const isWholeLine = from === 0 || (command[from - 1] === "\n" && command[from - 2] !== "\\");
    result += command.slice(at, from);
    at = start + source.length;
    if (isWholeLine && command[at] === "\n") at++;
    else if (isWholeLine && at === command.length) result = result.slice(0, -1);
  }
  return result + command.slice(at);
}

class Rewriter {
  private readonly pieces: Piece[];
  private readonly programs = new Set<Word | undefined>();
  private readonly regexes = new Set<Word | undefined>();
  private readonly urls = new Set<Word | undefined>();

  constructor(
    private readonly text: string,
    private readonly shell: "zsh" | "bash",
    private readonly sparesLastBang: boolean,
  ) {
    const { pieces, commands } = scan(text);
    this.pieces = pieces;
    this.sparesLastBang &&= !text.includes("\n") && commands.every(({ substituted }) => substituted.length === 0);
    for (const { words } of commands) {
      this.programs.add(words[0]);
      for (const [index, word] of words.entries()) {
        if (word.text === "=~") this.regexes.add(words[index + 1]);
        if (shell === "zsh" && URL_WITH_QUERY.test(word.text)) this.urls.add(word);
      }
    }
  }

  rewrite(): string {
    let result = "";
    let at = 0;
    let urlEnd = -1;
    for (const piece of this.pieces) {
      const { kind, start, source, word } = piece;
      let between = this.text.slice(at, start);
      // Once a URL's ? is quoted, its &name=value must be too, or half of the URL would run in the background.
      if (at === urlEnd && between === "&" && /^[\w.%-]+=/.test(source)) {
        between = "\\&";
        this.urls.add(word);
      }
      result += between + this.withoutLeadingCarets(piece, this.withoutBangs(piece));
      at = start + source.length;
      if (kind === "plain" && this.urls.has(word)) urlEnd = at;
    }
    return result + this.text.slice(at);
  }

  private withoutBangs(piece: Piece): string {
    if (piece.kind === "single" || piece.kind === "comment") return piece.source;
    if (piece.kind === "plain" && this.recallsHistory(piece)) return piece.source;
    const lastBracket = piece.source.lastIndexOf("]");
    const rewritten = piece.source.replace(/\\.|\$[$!?]|[!?]/gs, (match, offset: number) =>
      this.replacement(piece, match, piece.start + offset, offset < lastBracket),
    );
    if (piece.kind !== "double" || rewritten === piece.source) return rewritten;
    if (/^"[^$\\']*"$/.test(piece.source) && this.text[piece.start - 1] !== "$")
      return `'${piece.source.slice(1, -1)}'`;
    // Closing and reopening the string leaves empty ones.
    return rewritten.replace(/^""(?=\\)|(?<=\\!)""/g, "");
  }

  private recallsHistory({ start, source, word }: Piece): boolean {
    if (start !== word?.start || this.text[start - 1] === ">") return false;
    HISTORY_WORD.lastIndex = start;
    return HISTORY_WORD.test(this.text) || (this.programs.has(word) && /^![\w?]/.test(source));
  }

  private replacement({ kind, word }: Piece, match: string, at: number, bracketCloses: boolean): string {
    const before = this.text.charAt(at - 1);
    const after = this.text.charAt(at + match.length);
    const isZsh = this.shell === "zsh";
    if (match === "?") return kind === "plain" && this.urls.has(word) ? "\\?" : match;
    // At a prompt, zsh drops a backslash before ! even where a script keeps it.
    if (match === "\\!" && isZsh && kind === "double") return '\\\\"\\!"';
    if (match === "\\!" && isZsh && kind === "quoted parameter") return "\\\\$(echo \\!)";
    const isDisarmed = DISARMS[this.shell].test(after) && !(isZsh && before === "\\");
    if (!match.endsWith("!") || match === "\\!" || isDisarmed) return match;
    if (match === "$!") return isZsh ? "${!}" : match;
    if (kind === "arithmetic") return "! ";
    if (kind === "double") return after === '"' && this.sparesLastBang ? match : '"\\!"';
    if (after === "(" || this.text.endsWith("${", at)) return match;
    if (before === "[" && bracketCloses && !(isZsh && this.regexes.has(word))) return isZsh ? "^" : match;
    // zsh's operator >! takes the ! for itself.
    if (before === ">" && isZsh && at === word?.start) return "! ";
    // Inside "${…}" a backslash would stay, and the shells differ on inner quotes.
    return kind === "quoted parameter" ? "$(echo \\!)" : "\\!";
  }

  /** A line that starts with `^` edits the previous command, even if that line is in the middle of a string. */
  private withoutLeadingCarets({ kind, start }: Piece, source: string): string {
    if (kind === "plain")
      return source.replace(start === 0 || this.text[start - 1] === "\n" ? /^\^/gm : /(?<=\n)\^/g, "\\^");
    if (kind !== "double" && (kind !== "single" || this.shell === "zsh")) return source;
    const reopening = source.startsWith("'") && source.endsWith("'") ? "''" : kind === "single" ? "'$'" : '""';
    return source.replace(/(?<=\n)(?=\^)/g, () => reopening);
  }
}
