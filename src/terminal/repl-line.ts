import { createInterface, emitKeypressEvents, type Key } from "node:readline";
import { PassThrough } from "node:stream";
import { BRACKETED_PASTE } from "../render/ansi.ts";

/** Stands for a newline inside the one line that readline edits. */
const NEWLINE = "↵";

/** Reads one entry, with editing and history. Undefined at Ctrl+D. */
export function readEntry(history: string[], dumb: boolean): Promise<string | undefined> {
  const { stdin, stdout } = process;
  // readline would take each newline of a paste for Enter, so it gets its keys through us.
  const editor = createInterface({
    input: new PassThrough(),
    output: stdout,
    terminal: true,
    prompt: "> ",
    history: [...history],
    historySize: 1000,
  });
  let paste: string | undefined;
  let done = false;

  return new Promise((resolve) => {
    const finish = (entry: string | undefined): void => {
      if (done) return;
      done = true;
      stdin.off("keypress", onKey).off("end", onEnd).setRawMode(false).pause();
      if (!dumb) stdout.write(BRACKETED_PASTE.off);
      editor.close();
      if (entry?.trim() && entry !== history[0] && !entry.startsWith(" ")) history.unshift(entry);
      resolve(entry?.replaceAll(NEWLINE, "\n"));
    };
    const onEnd = (): void => finish(undefined);
    const onKey = (text: string | undefined, key: Key): void => {
      const enter = key.name === "return" || key.name === "enter";
      if (key.name === "paste-start") paste = "";
      else if (key.name === "paste-end") paste = void editor.write(paste?.replace(/\r\n?|\n/g, NEWLINE) ?? "");
      else if (paste !== undefined) paste += text ?? "";
      else if (enter && key.meta) editor.write(NEWLINE);
      else if (key.ctrl && key.name === "c") {
        stdout.write("^C\n");
        finish("");
      } else if (key.ctrl && key.name === "d" && !editor.line) {
        stdout.write("\n");
        finish(undefined);
      } else if (!(key.ctrl && key.name === "z")) editor.write(text ?? "", key);
    };

    emitKeypressEvents(stdin);
    stdin.setRawMode(true).on("keypress", onKey).on("end", onEnd).resume();
    if (!dumb) stdout.write(BRACKETED_PASTE.on);
    editor.on("line", finish).prompt();
  });
}
