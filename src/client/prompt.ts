import { CTRL_C } from "../protocol/keys.ts";
import { type Prompt, WAS_TYPING } from "../protocol/request.ts";
import { ownsTerminal } from "../system/foreground.ts";
import { TIMERS } from "../system/timers.ts";
import { onAbort } from "../system/waiting.ts";
import type { Keyboard } from "./keyboard.ts";
import { Pager } from "./pager.ts";
import { choiceOrWordsReader, choiceReader, lineReader } from "./prompt-readers.ts";
import { interruptJob, RawTerminal, terminalSize } from "./raw-terminal.ts";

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
  let shownAt: number | undefined;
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
    // At a question with no choices, only the number of an option is surely not the rest of a message.
    const answerOrWords = (line: string): void =>
      prompt.afterTyping && !/^[\d\s,]+$/.test(line) ? goOnTyping(`${line}\r`) : resolve(line);
    let take = !prompt.choices
      ? lineReader(write, answerOrWords)
      : keyboard
        ? choiceOrWordsReader(prompt, write, chosen, goOnTyping)
        : choiceReader(prompt, write, chosen);
    const onceQuiet = (ms: number): void => {
      clearTimeout(quiet);
      quiet = setTimeout(() => {
        if (shownAt === undefined) write(pager?.page ?? prompt.text);
        else take(undefined);
        shownAt ??= performance.now();
      }, ms);
    };
    onceQuiet(QUIET_MS);
    terminal.onKeys = (keys) => {
      onceQuiet(keyboard && shownAt !== undefined ? pauseAfterLetter(shownAt) : QUIET_MS);
      if (keys === undefined) resolve(undefined);
      else if (keys.includes(CTRL_C)) resolve(CTRL_C);
      else if (forMessage || (keyboard && shownAt === undefined)) goOnTyping(keys);
      else if (shownAt === undefined) return;
      else if (!(keyboard && hasTyped) && pager?.turn(keys)) write(`\n${pager.page}`);
      else {
        hasTyped = /^\w/.test(keys);
        take(keys);
      }
    };
    forget = onAbort(withdrawn, () => resolve(undefined));
  });

  clearTimeout(quiet);
  forget?.();
  if (shownAt !== undefined) write("\n");
  if (!keyboard) terminal.close();
  keyboard?.listen();
  if (forMessage) keyboard?.passOn(forMessage);
  if (answer !== CTRL_C) return answer;
  keyboard?.release();
  interruptJob();
  return new Promise((resolve) => onAbort(withdrawn, () => resolve(undefined)));
}

/** A letter may begin a message for claude, and most likely does while the user can hardly have read the prompt. */
function pauseAfterLetter(shownAt: number): number {
  return performance.now() - shownAt < TIMERS.typingPause ? TIMERS.typingPause : TIMERS.typingPause / 2;
}
