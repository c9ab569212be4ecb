import { alternate } from "../../src/bench/alternate.ts";
import { echoed } from "../check.mjs";
import { inLab } from "../lab.mjs";
import { compare } from "../results.mjs";

/** @import { Experiment } from "../lab.mjs" */

/**
 * Each sample is a new shell, after `cc_open`.
 * @type {Experiment}
 */
export function firstQuestion(options) {
  return inLab(options, async (lab) => {
    /** @param {string} kind */
    const sample = async (kind) => {
      const arm = await lab.openWarm(kind);
      const ms = await arm.time(...echoed("plain", "the first question"));
      await arm.close();
      return ms;
    };
    // The very first claude in a HOME also writes its configuration.
    await sample("cold");
    const times = await alternate([...options.shells, "cold"], options.samples(10), sample);
    return options.shells.map((shell) =>
      compare({
        measure: "The first question, once prewarmed",
        shell,
        times: times.get(shell),
        against: ["`claude -p`", times.get("cold")],
        atMost: 0.4,
      }),
    );
  });
}
