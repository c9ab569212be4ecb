import { once } from "node:events";
import { stripVTControlCharacters } from "node:util";
import { sendSignal } from "../src/system/processes.ts";
import { settlesWithin, unlessAborted } from "../src/system/waiting.ts";
import { benchPath, pathOf } from "./lab.mjs";

/**
 * @typedef {object} Terminal
 * @property {number | undefined} pid Of arms/pty.zsh, whose child is the shell.
 * @property {(keys: string) => number} press Returns the time, on the clock of `performance.now()`.
 * @property {(pattern: RegExp) => Promise<number>} shown Resolves to the time at which the output since the last
 *   `press` came to match. Escapes are left out, and each run of white space is one space.
 * @property {() => Promise<unknown>} exited
 * @property {() => Promise<void>} close Hangs up, as closing the window does.
 */

const OUTPUT_DEADLINE_MS = 30_000;
const EXIT_DEADLINE_MS = 5000;
/** Of the output, so that a long line does not make each look slower. */
const MOST_SEARCHED = 8000;

/**
 * Without the system's start-up files, as far as the shell can be told so.
 * @param {string} shell
 */
export const interactive = (shell) => [pathOf(shell), ...({ zsh: ["-d"], bash: ["--noprofile"] }[shell] ?? []), "-i"];

/**
 * An interactive shell on a terminal of its own. Output is timed as it arrives; nothing polls.
 * @param {import("../test/support/sandbox.mjs").Sandbox} sandbox
 * @param {{ shell: string, directory: string, signal: AbortSignal }} options
 * @returns {Terminal}
 */
export function openTerminal(sandbox, { shell, directory, signal }) {
  const child = sandbox.spawn(pathOf("zsh"), ["-f", benchPath("arms/pty.zsh"), directory, ...interactive(shell)]);
  const ended = once(child, "close");
  let output = "";
  let arrived = NaN;
  let onOutput = () => {};
  child.stdin.on("error", () => {});
  for (const stream of [child.stdout, child.stderr]) {
    stream.setEncoding("utf8").on("data", (text) => {
      arrived = performance.now();
      output += text;
      onOutput();
    });
  }
  const text = () => stripVTControlCharacters(output.slice(-MOST_SEARCHED)).replace(/\s+/g, " ");

  /**
   * @template T
   * @param {Promise<T>} event
   * @param {string} otherwise
   */
  async function inTime(event, otherwise) {
    const waiting = unlessAborted(event, signal);
    if (await settlesWithin(waiting, OUTPUT_DEADLINE_MS)) return waiting;
    throw new Error(`${shell} ${otherwise}; its last output: ${JSON.stringify(text().slice(-300))}`);
  }

  return {
    pid: child.pid,

    press(keys) {
      output = "";
      const now = performance.now();
      child.stdin.write(keys);
      return now;
    },

    shown(pattern) {
      /** @type {Promise<number>} */
      const match = new Promise((resolve) => {
        onOutput = () => void (pattern.test(text()) && resolve(arrived));
        onOutput();
      });
      return inTime(match, `never showed ${pattern}`);
    },

    exited: () => inTime(ended, "did not exit"),

    async close() {
      child.stdin.end();
      if (!(await settlesWithin(ended, EXIT_DEADLINE_MS)) && child.pid) sendSignal(child.pid, "SIGKILL");
    },
  };
}
