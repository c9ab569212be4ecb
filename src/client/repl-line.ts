import { createInterface, emitKeypressEvents, type Interface, type Key } from "node:readline";
import { PassThrough } from "node:stream";
import { PASTE } from "../protocol/keys.ts";
import { harmless } from "../render/sanitize.ts";
import { messageOf } from "../system/failure.ts";
import type { Completion } from "./repl-complete.ts";
import { inColumns } from "./repl-columns.ts";

/** Stands for a newline inside the one line that readline edits. */
const NEWLINE = "↵";

type Keypress = [text: string | undefined, key: Key];

export interface Aids {
  /** For Tab. It takes the text before the cursor. */
  complete(text: string): Promise<Completion>;
  /** For Ctrl+X Ctrl+E. */
  edit(text: string): Promise<string>;
  /** Starts the message if one of them fails. */
  name: string;
}

/** Reads entries from the terminal, with editing and history. */
export class EntryReader {
  /** The newest first. */
  private readonly history: string[];
  /** Keys that came in one read with the Enter before them, or while an aid was at work. */
  private readonly typedAhead: Keypress[] = [];
  private onKey: ((...keypress: Keypress) => void) | undefined;

  constructor(
    history: string[],
    private readonly dumb: boolean,
    private readonly aids: Aids,
  ) {
    this.history = history;
    emitKeypressEvents(process.stdin);
    process.stdin.on("keypress", (...keypress: Keypress) => this.take(keypress));
    process.stdin.on("end", () => process.exit(0));
  }

  /** The entry begins with `draft`. Undefined at Ctrl+D. */
  async read(draft = ""): Promise<string | undefined> {
    this.holdTerminal(true);
    const entry = await new Promise<string | undefined>((resolve) => this.edit(draft, resolve));
    this.holdTerminal(false);
    if (entry?.trim() && entry !== this.history[0] && !entry.startsWith(" ")) this.history.unshift(entry);
    return entry?.replaceAll(NEWLINE, "\n");
  }

  private holdTerminal(held: boolean): void {
    process.stdin.setRawMode(held);
    if (held) process.stdin.resume();
    else process.stdin.pause();
    if (!this.dumb) process.stdout.write(held ? PASTE.on : PASTE.off);
  }

  private listen(onKey: (...keypress: Keypress) => void): void {
    this.onKey = onKey;
    for (const keypress of this.typedAhead.splice(0)) this.take(keypress);
  }

  private take(keypress: Keypress): void {
    if (this.onKey) this.onKey(...keypress);
    else this.typedAhead.push(keypress);
  }

  private edit(draft: string, resolve: (entry: string | undefined) => void): void {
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
    let afterCtrlX = false;
    const waitFor = (work: Promise<void>): void => {
      this.onKey = undefined;
      void work.finally(() => this.listen(onKey));
    };
    const onKey = (...[text, key]: Keypress): void => {
      const opensEditor = afterCtrlX && key.ctrl && key.name === "e";
      afterCtrlX = paste === undefined && key.ctrl === true && key.name === "x";
      if (key.name === "paste-start") paste = "";
      else if (key.name === "paste-end") paste = void editor.write(paste?.replace(/\r\n?|\n/g, NEWLINE) ?? "");
      else if (paste !== undefined) paste += text ?? "";
      else if (opensEditor) waitFor(this.editElsewhere(editor));
      // A dumb terminal does not mark a paste, and cannot redraw the line.
      else if (text === "\t" && !this.dumb) waitFor(this.complete(editor));
      else if (key.meta && (key.name === "return" || key.name === "enter")) editor.write(NEWLINE);
      else if (key.ctrl && key.name === "c") finish("", "^C\n");
      else if (key.ctrl && key.name === "d" && !editor.line) finish(undefined, "\n");
      else if (!afterCtrlX && !(key.ctrl && key.name === "z")) editor.write(text ?? "", key);
    };
    editor.on("line", (line) => finish(line)).prompt();
    if (draft) editor.write(draft.replaceAll("\n", NEWLINE));
    this.listen(onKey);
  }

  private async complete(editor: Interface): Promise<void> {
    const { line, cursor } = editor;
    const before = line.slice(0, cursor).replaceAll(NEWLINE, "\n");
    const { text, choices } = await this.aids.complete(before).catch(() => ({ text: before, choices: [] }));
    if (text === before && choices.length > 1) {
      this.leaveLine(editor);
      process.stdout.write(inColumns(choices, process.stdout.columns || 80));
      this.returnToLine(editor, line, cursor);
    } else {
      this.show(editor, text.replaceAll("\n", NEWLINE) + line.slice(cursor), text.length);
    }
  }

  private async editElsewhere(editor: Interface): Promise<void> {
    let { line, cursor } = editor;
    this.leaveLine(editor);
    this.holdTerminal(false);
    try {
      line = (await this.aids.edit(line.replaceAll(NEWLINE, "\n"))).replaceAll("\n", NEWLINE);
      cursor = line.length;
    } catch (error) {
      process.stderr.write(`${this.aids.name}: ${harmless(messageOf(error))}\n`);
    }
    this.holdTerminal(true);
    this.returnToLine(editor, line, cursor);
  }

  /** Goes below the entry, which may take several rows. */
  private leaveLine(editor: Interface): void {
    if (!this.dumb) this.show(editor, editor.line, editor.line.length);
    process.stdout.write("\n");
  }

  private returnToLine(editor: Interface, line: string, cursor: number): void {
    // readline starts to draw by going up to where it believes the prompt is.
    if (!this.dumb) process.stdout.write("\n".repeat(editor.getCursorPos().rows));
    this.show(editor, line, cursor);
  }

  private show(editor: Interface, line: string, cursor: number): void {
    Object.assign(editor, { line, cursor }).prompt(true);
    if (this.dumb) process.stdout.write(line);
  }
}
