import { alternate } from "../../src/bench/alternate.ts";
import { summarize } from "../../src/bench/statistics.ts";
import { echoed } from "../check.mjs";
import { inLab } from "../lab.mjs";
import { compare, sampled } from "../results.mjs";

/** @import { Experiment } from "../lab.mjs" */

const SHELLS = ["fish", "bash3"];
const WARM_UP = 5;

/**
 * What a follow-up adds to the floor in the shells that start the client for it, against a Node start in the same shell.
 * @type {Experiment}
 */
export function clientShells(options) {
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
    const times = await run(options.samples(30));
    const floor = summarize(sampled(times.get("floor"))).median;
    return SHELLS.map((shell) =>
      compare({
        measure: `A follow-up through the client, less the floor's ${floor.toFixed(1)} ms`,
        shell,
        times: times.get(shell)?.map((time) => time - floor),
        against: ["`node -e 0`", times.get(`${shell} node`)],
        atMost: 1.5,
      }),
    );
  });
}
