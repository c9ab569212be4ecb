// How the keys at a prompt become its answer.
import { afterKey, CTRL_D, ESCAPE, keysIn, PASTE } from "../protocol/keys.ts";
import type { Prompt } from "../protocol/request.ts";

/** Takes keys, and undefined at each pause in the typing. */
export type Reader = (keys: string | undefined) => void;

/** A choice counts only on its own, so the "a" of a command that the user began to type approves nothing. */
export function choiceReader(prompt: Prompt, write: (text: string) => void, resolve: (answer: string) => void): Reader {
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

/**
 * The same while the user can also write to claude. Keys that can be no choice are words for claude, and go to `words`
 * with all that came before them.
 */
export function choiceOrWordsReader(
  prompt: Prompt,
  write: (text: string) => void,
  resolve: (answer: string) => void,
  words: (keys: string) => void,
): Reader {
  const { choices = [], unanswered = "no", afterTyping } = prompt;
  let line = "";
  const choose = (choice: string): void => {
    write(choice.slice(line.length));
    resolve(choice);
  };
  return (keys) => {
    if (keys === undefined) {
      const choice = choiceIn(line, prompt);
      return choice && (!afterTyping || choice === unanswered) ? choose(choice) : undefined;
    }
    if (keys === ESCAPE || keys === CTRL_D) return resolve(unanswered);
    const all = keysIn(keys);
    for (const [index, key] of all.entries()) {
      const isEnter = key === "\r" || key === "\n";
      const choice = isEnter && (line || afterTyping ? choiceIn(line, prompt) : unanswered);
      if (choice) return choose(choice);
      const next = afterKey(line, key);
      const mayBeChoice =
        !isEnter && key !== PASTE.start && choices.some((word) => word.startsWith(next.toLowerCase()));
      if (!mayBeChoice) return words(line + all.slice(index).join(""));
      write(echoOf(line, next));
      line = next;
    }
  };
}

function echoOf(before: string, after: string): string {
  return after.slice(before.length) || "\b \b".repeat([...before.slice(after.length)].length);
}

function choiceIn(typed: string, { choices }: Prompt): string | undefined {
  return choices?.find((word) => [word, word[0]].includes(typed.toLowerCase()));
}

export function lineReader(write: (text: string) => void, resolve: (answer: string) => void): Reader {
  let line = "";
  return (keys = "") => {
    for (const key of keysIn(keys)) {
      if (["\r", "\n", CTRL_D].includes(key)) return resolve(line);
      const before = line;
      line = afterKey(line, key);
      write(echoOf(before, line));
    }
  };
}
