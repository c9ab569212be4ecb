import { alternate } from "../../src/bench/alternate.ts";
import { inNewHome } from "../home.mjs";
import { compare } from "../results.mjs";
import { openTerminal } from "../terminal.mjs";
import { PROMPT } from "../typist.mjs";

/** @import { Conditions, Experiment } from "../lab.mjs" */

/** Each is a start, a piece that is repeated, and an end. Between them they have what our hooks and keys look for. */
const SHAPES = {
  "a command": [": '", "task ask /fix export x | ask ", "'"],
  "a question with quotes": ["ask --nonsense it's ", `"a" 'b' or so `, ""],
  "plain words": ["? /status ", "it's (a) $b | c ", ""],
  "many lines": [": '", "  task ask\n", "'"],
};
const BYTES = 25_000;
/** Four times the length may take this many times as long. */
const AT_MOST = 5;

/** @type {Experiment} */
export async function longLine(options) {
  const results = [];
  for (const shell of options.shells) {
    for (const [shape, [start, piece = "", end]] of Object.entries(SHAPES)) {
      const lines = [BYTES, 4 * BYTES].map((bytes) => start + piece.repeat(bytes / piece.length) + end);
      const [short, long] = await timeLines(options, shell, lines);
      const measure = `A pasted line, until the next prompt: 100 KB of ${shape}`;
      results.push(compare({ measure, shell, times: long, against: ["25 KB", short], atMost: AT_MOST }));
    }
  }
  return results;
}

/**
 * @param {Conditions} options
 * @param {string} shell
 * @param {string[]} lines
 */
function timeLines(options, shell, lines) {
  return inNewHome(options, shell, async ({ sandbox, terminals }) => {
    const terminal = openTerminal(sandbox, { shell, directory: sandbox.cwd, signal: options.signal });
    terminals.push(terminal);
    await terminal.shown(new RegExp(`${PROMPT}$`));
    const times = await alternate(lines, options.samples(3), async (line) => {
      const began = terminal.press(`\x1b[200~${line}\x1b[201~\recho done | tr a-z A-Z\r`);
      const ended = await terminal.shown(new RegExp(`DONE.*${PROMPT}$`));
      return ended - began;
    });
    return [...times.values()];
  });
}
