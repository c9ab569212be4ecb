import { parseArgs } from "node:util";
import { RELEASES } from "../test/support/sandbox.mjs";

/** @typedef {ReturnType<typeof readOptions>} Options */

const SHELLS = ["zsh", "bash", "fish"];
const PAUSE_MS = 30;

/** @param {string[]} rows */
export const usage = (rows) => `Usage: npm run bench -- [options]

  --only ROW,…      ${rows.join(", ")}
  --shell NAME      ${SHELLS.join(", ")} (default: all; only the day, client and recorder have fish)
  --samples N       Samples for each arm (default: from 1 to 30, by row)
  --pause MS        Rest before each question, in every arm (default: ${PAUSE_MS})
  --claude RELEASE  Or "mock" (default: ${RELEASES[0]})
  --quick           One sample, on small workloads: checks the benchmark, and its figures mean nothing

Exits 1 on a wrong answer or a missed target.`;

/**
 * @param {string[]} args
 * @param {string[]} rows
 */
export function readOptions(args, rows) {
  /** @type {[{ type: "string" }, { type: "boolean" }]} */
  const [text, flag] = [{ type: "string" }, { type: "boolean" }];
  const { values } = parseArgs({
    args,
    options: { only: text, shell: text, samples: text, pause: text, claude: text, quick: flag, help: flag },
  });
  const wanted = among(rows, "--only", values.only);
  const samples = wholeNumber("--samples", values.samples, 1) ?? (values.quick ? 1 : undefined);
  const shells = among(SHELLS, "--shell", values.shell);
  return {
    help: values.help,
    quick: values.quick,
    claude: values.claude ?? RELEASES[0],
    shells: shells.filter((shell) => shell !== "fish"),
    /** These have no coprocess. */
    clientShells: shells.filter((shell) => shell === "fish"),
    pauseMs: wholeNumber("--pause", values.pause, 0) ?? PAUSE_MS,
    /** @param {string} row */
    wants: (row) => wanted.includes(row),
    /** @param {number} usual */
    samples: (usual) => samples ?? usual,
  };
}

/**
 * @param {string[]} choices
 * @param {string} option
 * @param {string | undefined} list
 */
function among(choices, option, list) {
  const chosen = list?.split(",") ?? choices;
  const unknown = chosen.find((word) => !choices.includes(word));
  if (unknown !== undefined) throw new Error(`${option} takes ${choices.join(", ")}; not "${unknown}"`);
  return choices.filter((word) => chosen.includes(word));
}

/**
 * @param {string} option
 * @param {string | undefined} text
 * @param {number} least
 */
function wholeNumber(option, text, least) {
  if (text === undefined) return undefined;
  if (!/^\d+$/.test(text) || Number(text) < least) throw new Error(`${option} takes a whole number, ${least} or more`);
  return Number(text);
}
