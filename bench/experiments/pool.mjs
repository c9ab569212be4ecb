import assert from "node:assert";
import { writeFileSync } from "node:fs";
import { alternate } from "../../src/bench/alternate.ts";
import { inLab } from "../lab.mjs";
import { compare } from "../results.mjs";

/** @import { Arm, Conditions, Experiment, Lab } from "../lab.mjs" */

const DELAY_MS = 1000;

/**
 * The times include starting and ending the workers.
 * @type {Experiment}
 */
export function poolAgainstXargs(options) {
  return inLab(options, async (lab) => {
    const { length, answers, armOf } = await prepare(lab, options);
    /** @param {string} text */
    const inAnyOrder = (text) => text.split("\n").sort().join("\n") === answers;
    const times = await alternate([...options.shells, "xargs"], options.samples(5), (name) =>
      name === "xargs"
        ? armOf(options.shells[0]).time("xargs-4", "", inAnyOrder)
        : armOf(name).time("each-4", "{}", answers),
    );
    return options.shells.map((shell) =>
      compare({
        measure: `${length} items with \`--each -j 4\``,
        shell,
        times: times.get(shell),
        against: ["`xargs -P 4 claude -p`", times.get("xargs")],
        fasterBy: 3,
      }),
    );
  });
}

/**
 * One sample each: waiting for the model is nearly all of the time. For that reason, too, the `-j 1` runs overlap.
 * @type {Experiment}
 */
export function poolScaling(options) {
  return inLab({ ...options, delayMs: DELAY_MS }, async (lab) => {
    const { length, answers, armOf } = await prepare(lab, options);
    const wide = await alternate(options.shells, 1, (shell) => armOf(shell).time("each-8", "{}", answers));
    const narrow = await Promise.all(options.shells.map((shell) => armOf(shell).time("each-1", "{}", answers)));
    return options.shells.map((shell, index) =>
      compare({
        measure: `${length} items with \`-j 8\` when the model takes ${DELAY_MS / 1000} s`,
        shell,
        times: wide.get(shell),
        against: ["`-j 1`", narrow.slice(index, index + 1)],
        fasterBy: 6,
      }),
    );
  });
}

/**
 * @param {Lab} lab
 * @param {Conditions} options
 */
async function prepare(lab, { quick, shells }) {
  const length = quick ? 8 : 100;
  const items = Array.from({ length }, (_, index) => `item-${String(index).padStart(3, "0")}`);
  writeFileSync(lab.sandbox.path("input"), `${items.join("\n")}\n`);
  /** @type {Map<string | undefined, Arm>} */
  const arms = new Map();
  for (const shell of shells) arms.set(shell, await lab.openWarm(shell));
  /** @param {string | undefined} shell */
  const armOf = (shell) => arms.get(shell) ?? assert.fail(`${shell} was not opened`);
  return { length, answers: items.map((item) => `echo: ${item}`).join("\n"), armOf };
}
