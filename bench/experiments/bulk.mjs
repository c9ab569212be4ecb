import { writeFileSync } from "node:fs";
import { alternate } from "../../src/bench/alternate.ts";
import { echoed } from "../check.mjs";
import { inLab } from "../lab.mjs";
import { compare, count } from "../results.mjs";

/** @import { Question } from "../check.mjs" */
/** @import { Conditions, Experiment, Lab } from "../lab.mjs" */

const AT_MOST = 1.25;
const WARM_UP = 3;

/**
 * Growth counts as linear if ten times the deltas take at most 12.5 times as long.
 * @type {Experiment}
 */
export function longAnswer(options) {
  const deltas = options.quick ? 2000 : 20_000;
  return inLab(options, async (lab) => {
    /**
     * @param {number} length
     * @param {number} samples
     */
    const measureAnswer = (length, samples) => {
      const words = Array.from({ length }, (_, index) => `w${index} `).join("");
      const measure = `A ${count(length)}-delta answer, streamed`;
      /** @param {string} answer */
      const whole = (answer) => answer.trimEnd() === words.trimEnd();
      return againstFloor(lab, options, { measure, samples }, ["stream", `%words ${length}`, whole]);
    };
    const short = await measureAnswer(deltas, options.samples(9));
    if (!options.wants("linear")) return short.results;
    const long = await measureAnswer(deltas * 10, options.samples(3));
    const growth = options.shells.map((shell) =>
      compare({
        measure: "Linear: ten times the deltas",
        shell,
        times: long.times.get(shell),
        against: [`${count(deltas)} deltas`, short.times.get(shell)],
        atMost: 10 * AT_MOST,
      }),
    );
    return [...short.results, ...long.results, ...growth];
  });
}

/**
 * This row and the streams vary most between runs, at times by enough to miss the target.
 * @type {Experiment}
 */
export function largeInput(options) {
  // More could go to a file, while the floor would send it. The row `pipe` is for that.
  const kilobytes = 290;
  return inLab(options, async (lab) => {
    /** @param {number} index */
    const line = (index) => `${index} INFO a line of a log, with "quotes" and a tab\t`.padEnd(99, ".");
    const lines = Array.from({ length: kilobytes * 10 }, (_, index) => line(index));
    writeFileSync(lab.sandbox.path("input"), `${lines.join("\n")}\n`);
    /** @type {Question} */
    const question = ["file", `%sees ${btoa(line(lines.length / 2))}`, "true"];
    const plan = { measure: `${kilobytes} kB on stdin`, samples: options.samples(9) };
    return (await againstFloor(lab, options, plan, question)).results;
  });
}

/**
 * So much history would slow the next sample, so each has new processes, the floor's included.
 * @param {Lab} lab
 * @param {Conditions} options
 * @param {{ measure: string, samples: number }} plan
 * @param {Question} question
 */
async function againstFloor(lab, { shells }, { measure, samples }, question) {
  const times = await alternate(["floor", ...shells], samples, async (kind) => {
    const arm = await lab.openWarm(kind);
    for (let asked = 0; asked < WARM_UP; asked++) await arm.time(...echoed("plain", "warming up"));
    const ms = await arm.time(...question);
    await arm.close();
    return ms;
  });
  /** @type {[string, number[] | undefined]} */
  const against = ["floor", times.get("floor")];
  const results = shells.map((shell) => compare({ measure, shell, times: times.get(shell), against, atMost: AT_MOST }));
  return { times, results };
}
