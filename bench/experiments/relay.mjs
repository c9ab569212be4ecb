import { writeFileSync } from "node:fs";
import { alternate } from "../../src/bench/alternate.ts";
import { frame } from "../../src/protocol/frames.ts";
import { inLab, pathOf } from "../lab.mjs";
import { compare } from "../results.mjs";

/** @import { Experiment } from "../lab.mjs" */

/** 100 bytes, not all of them ASCII. */
const LINE = `${"é".padEnd(98, " word")}\n`;

/** The shell's own reader, on a pipe. It prints when it began and ended, if stdout and $REPLY were both whole. */
const SCRIPT = `[ -z "$ZSH_VERSION" ] || { zmodload zsh/datetime; setopt no_multibyte; }
eval "$(cc-shell init "$1")"
began=$EPOCHREALTIME
__cc_relay 0 < <(cat "frames$2") >out
ended=$EPOCHREALTIME
cmp out "answer$2" && printf '%s\\n' "$REPLY" | cmp - out && echo "$began $ended"`;

/**
 * What the shell pays to pass on one long answer. No model writes 100 MB, so the frames come from a file.
 * @type {Experiment}
 */
export function relay(options) {
  const sizes = options.quick ? [0.1, 1] : [1, 10, 100];
  return inLab(options, async ({ sandbox }) => {
    for (const size of sizes) {
      const answer = LINE.repeat(size * 10_000);
      writeFileSync(sandbox.path(`work/frames${size}`), frame("answer", answer));
      writeFileSync(sandbox.path(`work/answer${size}`), `${answer}\n`);
    }
    const results = [];
    for (const shell of options.shells) {
      const times = await alternate(sizes.map(String), options.samples(3), async (size) => {
        const { status, stdout } = await sandbox.run(pathOf(shell), ["-c", SCRIPT, shell, shell, size]);
        if (status !== 0) throw new Error(`${shell} did not pass on ${size} MB whole`);
        const [began = 0, ended = 0] = stdout.split(" ").map(Number);
        return (ended - began) * 1000;
      });
      for (const size of sizes.slice(1)) {
        results.push(
          compare({
            measure: `Relaying a ${size} MB answer`,
            shell,
            times: times.get(String(size)),
            against: [`${size / 10} MB`, times.get(String(size / 10))],
            atMost: 15,
          }),
        );
      }
    }
    return results;
  });
}
