import { closeSync, openSync, writeFileSync } from "node:fs";
import { ReadStream, WriteStream } from "node:tty";
import type { Prompt } from "../protocol/request.ts";
import { ownsTerminal } from "../system/foreground.ts";
import { onAbort } from "../system/waiting.ts";
import { Pager, type Size } from "./pager.ts";

/** Keys that come before the terminal has been quiet for this long were not meant for the prompt. */
const QUIET_MS = 200;
const CTRL_C = "\x03";
const CTRL_D = "\x04";
/** What Backspace, Ctrl+W and Ctrl+U take off the end of a line. */
const ERASERS: Record<string, RegExp> = { "\x7f": /.$/u, "\b": /.$/u, "\x17": /\S*\s*$/u, "\x15": /.*/u };

/** Asks on the controlling terminal, whatever stdin and stdout are. Undefined when that is not ours to use. */
export async function promptOnTerminal(prompt: Prompt, withdrawn: AbortSignal): Promise<string | undefined> {
  if (!(await ownsTerminal()) || withdrawn.aborted) return undefined;
  const output = openSync("/dev/tty", "w");
  const input = new ReadStream(openSync("/dev/tty", "r")).setRawMode(true).setEncoding("utf8");
  const write = (text: string): void => writeFileSync(output, text);
  let pager = prompt.choices && new Pager(prompt.text, terminalSize(), prompt.questionLines);
  let shown = false;
  let quiet: NodeJS.Timeout | undefined;
  let forget: (() => void) | undefined;

  const answer = await new Promise<string | undefined>((resolve) => {
    // In this same reading of the terminal, since a new prompt would throw away what is typed at once.
    const chosen = (choice: string): void => {
      if (choice !== prompt.followUp?.choice) return resolve(choice);
      write(`\n${prompt.followUp.text}`);
      pager = undefined;
      take = lineReader(write, (line) => resolve(`${choice} ${line}`));
    };
    let take = prompt.choices ? choiceReader(prompt, write, chosen) : lineReader(write, resolve);
    quiet = setTimeout(() => {
      if (!shown) write(pager?.page ?? prompt.text);
      else take(undefined);
      shown = true;
    }, QUIET_MS);
    input.on("data", (keys: string) => {
      quiet?.refresh();
      if (keys.includes(CTRL_C)) resolve(CTRL_C);
      else if (shown && pager?.turn(keys)) write(`\n${pager.page}`);
      else if (shown) take(keys);
    });
    input.on("error", () => resolve(undefined)).on("end", () => resolve(undefined));
    forget = onAbort(withdrawn, () => resolve(undefined));
  });

  clearTimeout(quiet);
  forget?.();
  if (shown) write("\n");
  input.setRawMode(false).destroy();
  closeSync(output);
  if (answer !== CTRL_C) return answer;
  // Raw mode kept the terminal from sending it.
  process.kill(0, "SIGINT");
  return new Promise((resolve) => onAbort(withdrawn, () => resolve(undefined)));
}

function terminalSize(): Size {
  const terminal = new WriteStream(openSync("/dev/tty", "w"));
  // A serial line may not know its size.
  const size = { columns: terminal.columns || 80, rows: terminal.rows || 24 };
  terminal.destroy();
  return size;
}

/** Takes keys, and undefined at each pause in the typing. */
type Reader = (keys: string | undefined) => void;

/** A choice counts only on its own, so the "a" of a command that the user began to type approves nothing. */
function choiceReader(
  { choices = [], unanswered = "no" }: Prompt,
  write: (text: string) => void,
  resolve: (answer: string) => void,
): Reader {
  let burst = "";
  let stray = false;
  return (keys) => {
    burst += keys ?? "";
    if (keys !== undefined && !/[\r\n]/.test(keys)) return;
    const typed = burst.replace(/[\r\n]+$/, "").toLowerCase();
    const declined = burst !== "" && ["", CTRL_D, "\x1b"].includes(typed);
    const choice = declined ? unanswered : choices.find((word) => typed === word || typed === word[0]);
    burst = "";
    // After stray keys, one letter and a pause may be slow typing, so it takes Enter too.
    if (choice && (!stray || keys !== undefined || choice === unanswered)) {
      write(choice);
      resolve(choice);
    } else if (choice) {
      burst = typed;
    } else if (typed && !stray) {
      stray = true;
      write(`\nType ${choices.map((word) => word[0]).join(choices.length > 2 ? ", " : " or ")}, then Enter: `);
    }
  };
}

function lineReader(write: (text: string) => void, resolve: (answer: string) => void): Reader {
  const line: string[] = [];
  return (keys = "") => {
    for (const key of keys.replace(/\x1b[[O][\d;]*./g, "")) {
      if (["\r", "\n", CTRL_D].includes(key)) return resolve(line.join(""));
      const erased = ERASERS[key]?.exec(line.join(""))?.[0];
      if (erased)
        write(
          line
            .splice(-[...erased].length)
            .map(() => "\b \b")
            .join(""),
        );
      else if (key >= " " && key !== "\x7f" && line.push(key)) write(key);
    }
  };
}
