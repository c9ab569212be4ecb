import { openSync } from "node:fs";
import { WriteStream } from "node:tty";
import { afterKey, CTRL_C, CTRL_D, ESCAPE, keysIn } from "../protocol/keys.ts";
import { type Prompt, WAS_TYPING } from "../protocol/request.ts";
import { ownsTerminal } from "../system/foreground.ts";
import { onAbort } from "../system/waiting.ts";
import type { Keyboard } from "./keyboard.ts";
import { Pager, type Size } from "./pager.ts";
import { interruptJob, RawTerminal } from "./raw-terminal.ts";

/** Keys that come before the terminal has been quiet for this long were not meant for the prompt. */
const QUIET_MS = 200;

/**
 * Asks on the controlling terminal. Undefined when that is not ours to use. A `keyboard` that is held gets the keys
 * that were not meant for the prompt.
 */
export async function promptOnTerminal(
  prompt: Prompt,
  withdrawn: AbortSignal,
  keyboard?: Keyboard,
): Promise<string | undefined> {
  if (!(keyboard?.isHeld ?? (await ownsTerminal())) || withdrawn.aborted) return undefined;
  const terminal = keyboard?.terminal ?? new RawTerminal();
  const write = (text: string): void => terminal.write(text);
  let pager = prompt.choices && new Pager(prompt.text, terminalSize(), prompt.questionLines);
  let shown = false;
  let hasTyped = false;
  let forMessage = "";
  let quiet: NodeJS.Timeout | undefined;
  let forget: (() => void) | undefined;

  const answer = await new Promise<string | undefined>((resolve) => {
    const goOnTyping = (keys: string): void => {
      forMessage += keys;
      resolve(WAS_TYPING);
    };
    // In this same reading of the terminal, since a new prompt would throw away what is typed at once.
    const chosen = (choice: string): void => {
      if (choice !== prompt.followUp?.choice) return resolve(choice);
      write(`\n${prompt.followUp.text}`);
      pager = undefined;
      take = lineReader(write, (line) => resolve(`${choice} ${line}`));
    };
    const choiceOrWords = (line: string): void => {
      const choice = choiceIn(line, prompt);
      if (choice) chosen(choice);
      else goOnTyping(`${line}\r`);
    };
    let take =
      prompt.choices && !prompt.afterTyping
        ? choiceReader(prompt, write, chosen)
        : lineReader(write, prompt.choices ? choiceOrWords : resolve);
    quiet = setTimeout(() => {
      if (!shown) write(pager?.page ?? prompt.text);
      else take(undefined);
      shown = true;
    }, QUIET_MS);
    terminal.onKeys = (keys) => {
      quiet?.refresh();
      if (keys === undefined) resolve(undefined);
      else if (keys.includes(CTRL_C)) resolve(CTRL_C);
      else if (!shown && keyboard) goOnTyping(keys);
      else if (keys === ESCAPE && prompt.afterTyping && prompt.choices) resolve(prompt.unanswered ?? "no");
      else if (shown && !hasTyped && pager?.turn(keys)) write(`\n${pager.page}`);
      else if (shown) {
        hasTyped = prompt.afterTyping === true;
        take(keys);
      }
    };
    forget = onAbort(withdrawn, () => resolve(undefined));
  });

  clearTimeout(quiet);
  forget?.();
  if (shown) write("\n");
  if (!keyboard) terminal.close();
  keyboard?.listen();
  if (forMessage) keyboard?.passOn(forMessage);
  if (answer !== CTRL_C) return answer;
  keyboard?.release();
  interruptJob();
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
function choiceReader(prompt: Prompt, write: (text: string) => void, resolve: (answer: string) => void): Reader {
  const { choices = [], unanswered = "no" } = prompt;
  let burst = "";
  let stray = false;
  return (keys) => {
    burst += keys ?? "";
    if (keys !== undefined && !/[\r\n]/.test(keys)) return;
    const typed = burst.replace(/[\r\n]+$/, "").toLowerCase();
    const declined = burst !== "" && ["", CTRL_D, ESCAPE].includes(typed);
    const choice = declined ? unanswered : choiceIn(typed, prompt);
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

function choiceIn(typed: string, { choices }: Prompt): string | undefined {
  return choices?.find((word) => [word, word[0]].includes(typed.toLowerCase()));
}

function lineReader(write: (text: string) => void, resolve: (answer: string) => void): Reader {
  let line = "";
  return (keys = "") => {
    for (const key of keysIn(keys)) {
      if (["\r", "\n", CTRL_D].includes(key)) return resolve(line);
      const before = line;
      line = afterKey(line, key);
      write(line.length > before.length ? key : "\b \b".repeat([...before.slice(line.length)].length));
    }
  };
}
