import { alternate } from "../../src/bench/alternate.ts";
import { summarize } from "../../src/bench/statistics.ts";
import { echoed } from "../check.mjs";
import { inLab } from "../lab.mjs";
import { compare, sampled } from "../results.mjs";

/** @import { Conditions, Experiment } from "../lab.mjs" */

const SHELLS = ["fish", "bash3"];
const WARM_UP = 10;
// One claude process can be some percent faster than the next for its whole life, so each arm gets several.
const CONVERSATIONS = 4;

/**
 * What a follow-up adds to the floor in the shells that start the client for it, against a Node start in the same shell.
 * @type {Experiment}
 */
export async function clientShells(options) {
  /** @type {Map<string, number[]>[]} */
  const rounds = [];
  while (rounds.length < (options.quick ? 1 : CONVERSATIONS)) rounds.push(await converse(options));
  /** @param {string} name */
  const timesOf = (name) => rounds.flatMap((round) => round.get(name) ?? []);
  const floor = summarize(sampled(timesOf("floor"))).median;
  return SHELLS.map((shell) =>
    compare({
      measure: `A follow-up through the client, less the floor's ${floor.toFixed(1)} ms`,
      shell,
      times: timesOf(shell).map((time) => time - floor),
      against: ["`node -e 0`", timesOf(`${shell} node`)],
      atMost: shell === "fish" ? 1.5 : undefined,
    }),
  );
}

/** @param {Conditions} options */
function converse(options) {
  return inLab(options, async (lab) => {
    /** @type {Map<string, () => Promise<number>>} */
    const arms = new Map();
    for (const kind of ["floor", ...SHELLS]) {
      const arm = await lab.openWarm(kind);
      let asked = 0;
      arms.set(kind, () => arm.time(...echoed("plain", `question ${++asked}`)));
      if (kind !== "floor") arms.set(`${kind} node`, () => arm.time("node", "", ""));
    }
    /** @param {number} rounds */
    const run = (rounds) => alternate([...arms.keys()], rounds, async (name) => (await arms.get(name)?.()) ?? NaN);
    await run(options.quick ? 1 : WARM_UP);
    return run(options.samples(30));
  });
}
