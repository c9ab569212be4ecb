import { setTimeout as sleep } from "node:timers/promises";

/** @typedef {Awaited<ReturnType<typeof typeInto>>} Tab */

export const PROMPT = "ready> ";

// cc-shell works ahead while the user pauses and types, so slower typing would flatter it.
const PAUSE_MS = 700;
const LINE_MS = 800;
const KEY_MS = 30;

const ALT_E = "\x1be";
const ERASE_LINE = "\x05\x15";
const AT_PROMPT = new RegExp(`${PROMPT}$`);

/**
 * A fast typist at a new terminal. Resolves at the first prompt.
 * @param {import("./terminal.mjs").Terminal} terminal
 * @param {AbortSignal} signal
 */
export async function typeInto(terminal, signal) {
  let running = false;
  await terminal.shown(AT_PROMPT);

  /**
   * Resolves to the time of `lastKey`.
   * @param {string} line
   */
  async function type(line, lastKey = "\r") {
    await sleep(PAUSE_MS, undefined, { signal });
    if (running) await terminal.shown(AT_PROMPT);
    for (const key of line) {
      terminal.press(key);
      await sleep(Math.max(KEY_MS, LINE_MS / line.length), undefined, { signal });
    }
    running = lastKey === "\r";
    return terminal.press(lastKey);
  }

  return {
    /** @param {string} line */
    run: (line) => type(line),

    /**
     * Resolves to the time from Enter until the fake API's echo has shown to its last word.
     * @param {string} command
     * @param {string} question Plain words, as is `piped`.
     * @param {string} [piped]
     */
    async ask(command, question, piped) {
      const began = await type(`${piped ? `echo ${piped} | ` : ""}${command} ${question}`);
      // Notes of ours, such as what Alt+E last proposed, can come before the question.
      return (
        (await terminal.shown(new RegExp(`echo: .*${piped ? `<stdin> ${piped} </stdin> ` : ""}${question}`))) - began
      );
    },

    /**
     * Resolves to the time from Alt+E until `word` is on the line, and erases it.
     * @param {string} word In capitals. It is typed as escapes, so that only the answer can put it on the screen.
     */
    async propose(word) {
      const escaped = [...word].map((letter) => `\\u00${letter.charCodeAt(0).toString(16)}`).join("");
      const began = await type(`%say "${escaped}"`, ALT_E);
      const ended = await terminal.shown(new RegExp(word));
      terminal.press(ERASE_LINE);
      return ended - began;
    },

    async exit() {
      await type("exit");
      await terminal.exited();
    },
  };
}
