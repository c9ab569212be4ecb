// Reads the quoting of bash and zsh well enough to tell code from text. Nothing is expanded, and no input is an error.
import { Compounds } from "./compounds.ts";

export interface Word {
  start: number;
  /** Without its quotes. A substitution stands here as `$()`. */
  text: string;
}

/** A stretch of the source that is quoted in one way. Operators and here-documents belong to none. */
export interface Piece {
  kind: "plain" | "single" | "double" | "parameter" | "quoted parameter" | "arithmetic" | "comment";
  start: number;
  /** As written, with its quotes and backslashes. */
  source: string;
  word?: Word;
}

export interface Command {
  /** With any keywords and assignments before the program, and without redirections. */
  words: Word[];
  /** The files that its output is redirected to. */
  writes: string[];
  /** Its here-documents and here-strings. */
  input: string[];
  /** The commands directly inside its substitutions. */
  substituted: Command[];
  pipedFrom?: Command;
}

export interface Scan {
  /** In the order of the source. */
  pieces: Piece[];
  /** Those inside substitutions too, each after the command that holds it. */
  commands: Command[];
  end: number;
  /** False if the text ends inside a quote, a substitution or a compound command. */
  isComplete: boolean;
}

export function scan(text: string): Scan {
  return new Scanner(text).read(false);
}

/** From `start` up to the first newline at which a shell would run what it has read. */
export function scanLine(text: string, start = 0): Scan {
  return new Scanner(text, start).read(true);
}

/** Deeper nesting is read as text, so that no input overflows the stack. */
const DEEPEST = 40;
const OPERATOR = /<<<|<<-?|&>>?|>[>|&]?|<[>&]?|\|[|&]?|&&?|[;()]/y;
const BEFORE_COMMAND = /^(?:if|then|elif|else|while|until|do|time|and|or|not|begin|[{!])$/;
const STARTS_EXPANSION = /`|\$[({]/y;
/** The characters at which each kind of text ends. */
const ENDS = { plain: " \t\n;&|<>()'\"", double: '"', parameter: "}'\"", "quoted parameter": '}"', arithmetic: "()" };

class Scanner {
  private readonly pieces: Piece[] = [];
  private readonly commands: Command[] = [];
  private documents: { delimiter: string; dropsTabs: boolean; command: Command }[] = [];
  private isComplete = true;
  private depth = 0;
  private inBackticks = false;

  constructor(
    private readonly text: string,
    private at = 0,
  ) {}

  read(oneLine: boolean): Scan {
    this.list(oneLine ? "\n" : "");
    const commands = this.commands.filter(({ words, writes }) => words.length + writes.length > 0);
    return { pieces: this.pieces, commands, end: Math.min(this.at, this.text.length), isComplete: this.isComplete };
  }

  /** Reads commands up to and with `closer`. */
  private list(closer: string, holder?: Command): void {
    const begin = (pipedFrom?: Command): Command => {
      const next = { words: [], writes: [], input: [], substituted: [], pipedFrom };
      this.commands.push(next);
      holder?.substituted.push(next);
      return next;
    };
    let command = begin();
    const compounds = new Compounds();
    let parentheses = 0;
    let atCommand = true;
    let continues = false;
    let redirection = "";
    while (this.at < this.text.length) {
      const character = this.text[this.at]!;
      const isClosed = compounds.depth + parentheses === 0 && !continues;
      if (character === "`" ? this.inBackticks : character === ")" && closer === ")" && isClosed) {
        if (character === closer) this.at++;
        return;
      }
      if (this.take(/[ \t]+|\\\n/y) || this.comment()) continue;
      if (this.take(/\n/y)) {
        this.readDocuments();
        if (closer === "\n" && isClosed) return;
        if (!continues) {
          command = begin();
          atCommand = true;
        }
      } else if ((atCommand || command.words.at(-1)?.text === "for") && this.sees(/\(\(/y)) {
        this.arithmetic({ start: this.at, text: "" }, command);
        continues = false;
      } else if (!this.sees(/[<>]\(/y) && (this.take(/\d(?=[<>](?!\())/y) || this.sees(OPERATOR))) {
        const operator = this.take(OPERATOR);
        if (/[<>]/.test(operator)) {
          redirection = operator;
          continue;
        }
        // After `function f()`, any compound command can be the body, and it alone has an end.
        if (operator === "(" && command.words[0]?.text === "function" && this.sees(/ *\)/y)) compounds.read("}", "");
        if (operator === "(") parentheses++;
        else if (operator === ")" && parentheses > 0) parentheses--;
        // With nothing to close, it ends a pattern of `case`, which is no command.
        else if (operator === ")" && compounds.depth > 0) command.words = [];
        continues = /\||&&/.test(operator);
        command = begin(/^\|&?$/.test(operator) ? command : undefined);
        atCommand = true;
        redirection = "";
      } else {
        const word = this.word(command);
        if (redirection) this.redirect(command, redirection, word.text);
        else command.words.push(word);
        // Braces also count later in a command, as in `function f {` and in zsh's `{ ls }`.
        const isBrace = word.text === "}" || (word.text === "{" && command.words[0]?.text === "function");
        const keyword: string = atCommand || isBrace ? this.text.slice(word.start, this.at) : "";
        compounds.read(keyword, command.words.at(-2)?.text ?? "");
        atCommand = BEFORE_COMMAND.test(keyword);
        continues = false;
        redirection = "";
      }
    }
    if (holder || compounds.depth + parentheses > 0 || continues) this.isComplete = false;
  }

  private comment(): boolean {
    const start = this.at;
    // zsh's patterns have a # beside a parenthesis, as in (#i)*.jpg and (ab)#.
    const source = this.take(this.inBackticks ? /#[^\n`]*/y : /(?:(?<![()])#|(?<=\()# ).*/y);
    if (source) this.pieces.push({ kind: "comment", start, source });
    return source !== "";
  }

  private redirect(command: Command, operator: string, target: string): void {
    if (operator === "<<<") command.input.push(target);
    else if (operator.startsWith("<<"))
      this.documents.push({ delimiter: target, dropsTabs: operator === "<<-", command });
    else if (operator.includes(">")) command.writes.push(target);
  }

  private readDocuments(): void {
    for (const { delimiter, dropsTabs, command } of this.documents) {
      let body = "";
      for (let line; (line = this.take(/[^\n]*\n?/y)); body += line)
        if (line.replace(dropsTabs ? /^\t+|\n/g : "\n", "") === delimiter) break;
      command.input.push(body);
    }
    this.documents = [];
  }

  private word(command: Command): Word {
    const word = { start: this.at, text: "" };
    if (this.sees(/[<>]\(/y)) this.expansion(word, command, false);
    do this.run("plain", word, command);
    while (this.quotes(word, command));
    return word;
  }

  /** Reads a quoted string, if one starts here. */
  private quotes(word: Word, command: Command): boolean {
    const start = this.at;
    if (this.take(/"/y)) {
      this.run("double", word, command, start);
      return true;
    }
    const opening = this.take(/\$?'/y);
    if (!opening) return false;
    while (this.at < this.text.length && this.text[this.at] !== "'")
      this.at += opening === "$'" && this.text[this.at] === "\\" ? 2 : 1;
    word.text += this.text.slice(start + opening.length, this.at);
    this.close(/'/y);
    this.pieces.push({ kind: "single", start, source: this.text.slice(start, this.at), word });
    return true;
  }

  /** Reads text of one kind, and the expansions in it. */
  private run(kind: keyof typeof ENDS, word: Word, command: Command, start = this.at): void {
    const isQuoted = kind === "double" || kind === "quoted parameter";
    const endPiece = (): void => {
      if (this.at > start) this.pieces.push({ kind, start, source: this.text.slice(start, this.at), word });
    };
    for (let character; (character = this.text[this.at]) && !ENDS[kind].includes(character);) {
      if ((character === "`" && this.inBackticks) || (ENDS[kind].includes("'") && this.sees(/\$'/y))) break;
      if (this.depth < DEEPEST && this.sees(STARTS_EXPANSION)) {
        endPiece();
        this.expansion(word, command, isQuoted);
        start = this.at;
      } else {
        const literal = this.take(/\\.|\$\$|./sy);
        word.text += literal.replace(isQuoted ? /^\\(?:\n|(?=[$`"\\]))/ : /^\\\n?/, "");
      }
    }
    if (kind === "double") this.close(/"/y);
    endPiece();
  }

  private expansion(word: Word, command: Command, isQuoted: boolean): void {
    const opening = this.take(/\$(?=\(\()|[$<>][({]|`/y);
    if (this.depth >= DEEPEST) return;
    this.depth++;
    if (opening === "$") {
      word.text += "$()";
      this.arithmetic({ start: word.start, text: "" }, command);
    } else if (opening === "${") {
      word.text += opening;
      do this.run(isQuoted ? "quoted parameter" : "parameter", word, command);
      while (this.quotes(word, command));
      word.text += this.close(/\}/y);
    } else {
      word.text += "$()";
      if (opening === "`") this.inBackticks = true;
      this.list(opening === "`" ? "`" : ")", command);
      if (opening === "`") this.inBackticks = false;
    }
    this.depth--;
  }

  private arithmetic(word: Word, command: Command): void {
    for (let open = 0, parenthesis; (parenthesis = this.close(/[()]/y)); this.run("arithmetic", word, command))
      if ((open += parenthesis === "(" ? 1 : -1) === 0) return;
  }

  private close(pattern: RegExp): string {
    const closer = this.take(pattern);
    if (!closer) this.isComplete = false;
    return closer;
  }

  private sees(pattern: RegExp): boolean {
    pattern.lastIndex = this.at;
    return pattern.test(this.text);
  }

  private take(pattern: RegExp): string {
    return this.sees(pattern) ? this.text.slice(this.at, (this.at = pattern.lastIndex)) : "";
  }
}
