import { alternate } from "../../src/bench/alternate.ts";
import { inLab } from "../lab.mjs";
import { compare } from "../results.mjs";

/** @import { Experiment } from "../lab.mjs" */

const WARM_UP = 2;

/**
 * What a program pays to reach the shell's helper. `/status` asks claude nothing, so the time is all ours. One shell
 * starts and times both commands, and the answer must name its helper: a client that answered by itself would not.
 * @type {Experiment}
 */
export function joinShell(options) {
  return inLab(options, async (lab) => {
    const results = [];
    for (const shell of options.shells) {
      const arm = await lab.open(shell);
      const helper = new RegExp(`"helper_pid":${Number((await arm.ask("open")).text)},`);
      /** @param {string} position */
      const sample = (position) => arm.time(position, "", position === "join" ? (text) => helper.test(text) : "");
      await alternate(["join", "node"], WARM_UP, sample);
      const times = await alternate(["join", "node"], options.samples(30), sample);
      await arm.close();
      results.push(
        compare({
          measure: "`cc-shell ask --join /status`",
          shell,
          times: times.get("join"),
          against: ["`node -e 0`", times.get("node")],
          atMost: 1.6,
        }),
      );
    }
    return results;
  });
}
