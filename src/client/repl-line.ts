import { createInterface, emitKeypressEvents, type Key } from "node:readline";
import { PassThrough } from "node:stream";
import { BRACKETED_PASTE } from "../render/ansi.ts";

/** Stands for a newline inside the one line that readline edits. */
const NEWLINE = "↵";

type Keypress = [text: string | undefined, key: Key];

/** Reads entries from the terminal, with editing and history. */
export class EntryReader {
  /** The newest first. */
  private readonly history: string[];
  private readonly dumb: boolean;
  /** Keys that came in one read with the Enter before them. */
  private readonly typedAhead: Keypress[] = [];
  private onKey: ((...keypress: Keypress) => void) | undefined;

  constructor(history: string[], dumb: boolean) {
    this.history = history;
    this.dumb = dumb;
    emitKeypressEvents(process.stdin);
    process.stdin.on("keypress", (...keypress: Keypress) => this.take(keypress));
    process.stdin.on("end", () => process.exit(0));
  }

  /** Undefined at Ctrl+D. */
  async read(): Promise<string | undefined> {
    const { stdin, stdout } = process;
    stdin.setRawMode(true).resume();
    if (!this.dumb) stdout.write(BRACKETED_PASTE.on);
    const entry = await new Promise<string | undefined>((resolve) => this.edit(resolve));
    stdin.setRawMode(false).pause();
    if (!this.dumb) stdout.write(BRACKETED_PASTE.off);
    if (entry?.trim() && entry !== this.history[0] && !entry.startsWith(" ")) this.history.unshift(entry);
    return entry?.replaceAll(NEWLINE, "\n");
  }

  private take(keypress: Keypress): void {
    if (this.onKey) this.onKey(...keypress);
    else this.typedAhead.push(keypress);
  }

  private edit(resolve: (entry: string | undefined) => void): void {
    // readline would take each newline of a paste for Enter, so it gets its keys through us.
    const editor = createInterface({
      input: new PassThrough(),
      output: process.stdout,
      terminal: true,
      prompt: "> ",
      history: [...this.history],
      historySize: this.history.length + 1,
    });
    const finish = (entry: string | undefined, echo = ""): void => {
      this.onKey = undefined;
      process.stdout.write(echo);
      editor.close();
      resolve(entry);
    };
    let paste: string | undefined;
    this.onKey = (text, key) => {
      if (key.name === "paste-start") paste = "";
      else if (key.name === "paste-end") paste = void editor.write(paste?.replace(/\r\n?|\n/g, NEWLINE) ?? "");
      else if (paste !== undefined) paste += text ?? "";
      else if (key.meta && (key.name === "return" || key.name === "enter")) editor.write(NEWLINE);
      else if (key.ctrl && key.name === "c") finish("", "^C\n");
      else if (key.ctrl && key.name === "d" && !editor.line) finish(undefined, "\n");
      else if (!(key.ctrl && key.name === "z")) editor.write(text ?? "", key);
    };
    editor.on("line", (line) => finish(line)).prompt();
    for (const keypress of this.typedAhead.splice(0)) this.take(keypress);
  }
}
