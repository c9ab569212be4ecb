import { appendFileSync, writeFileSync } from "node:fs";
import { alternate } from "../../src/bench/alternate.ts";
import { expectAnswer } from "../check.mjs";
import { inLab } from "../lab.mjs";
import { compare, count } from "../results.mjs";
import { megabytesOf } from "./memory.mjs";

/** @import { Experiment } from "../lab.mjs" */

/** 100 bytes, which end in the directive for a claude with nothing to say. */
const LINE = `${'10.0.0.7 - - [31/Jan/2026:10:00:00 +0000] "GET /items HTTP/1.1" 200'.padEnd(84)} %say "[quiet]"\n`;
const MEGABYTE = LINE.repeat(10_000);
const SAMPLE_MS = 250;
/** For ten times the input. */
const MOST_GROWTH = 1.25;

/**
 * A log that goes to a file, beside a `cat` that writes the same to the same disk.
 * @type {Experiment}
 */
export async function largePipe(options) {
  const sizes = options.quick ? [2, 20] : [100, 1000];
  const results = [];
  for (const shell of options.shells) {
    const peaks = [];
    for (const size of sizes) {
      const [times, peak] = await inLab(options, async ({ sandbox, open }) => {
        writeFileSync(sandbox.path("input"), "");
        for (let written = 0; written < size; written++) appendFileSync(sandbox.path("input"), MEGABYTE);
        const arm = await open(shell);
        return withPeakOf(Number((await arm.ask("open")).text), () =>
          alternate(["pipe", "cat"], options.samples(3), (position) =>
            arm.time(position, `%sees ${btoa(`${size * 10_000} lines`)}`, position === "pipe" ? "true" : ""),
          ),
        );
      });
      const measure = `${count(size)} MB through a pipe`;
      results.push(compare({ measure, shell, times: times.get("pipe"), against: ["cat", times.get("cat")] }));
      peaks.push(peak);
    }
    results.push(growth(`Helper memory at ${sizes.map(count).join(" and ")} MB`, shell, peaks));
  }
  return results;
}

/**
 * The lines come no faster than claude takes them, so none is skipped.
 * @type {Experiment}
 */
export async function longFollow(options) {
  const sizes = options.quick ? [1000, 10_000] : [10_000, 100_000];
  const results = [];
  for (const shell of options.shells) {
    const peaks = [];
    for (const size of sizes) {
      const [, peak] = await inLab(options, async ({ sandbox, open }) => {
        writeFileSync(sandbox.path("input"), LINE.repeat(500));
        const arm = await open(shell);
        return withPeakOf(Number((await arm.ask("open")).text), async () =>
          expectAnswer(`${shell}, following`, (await arm.ask(`follow-${size / 500}`, "watch")).text, ""),
        );
      });
      peaks.push(peak);
    }
    results.push(growth(`Helper memory in --follow, at ${sizes.map(count).join(" and ")} lines`, shell, peaks));
  }
  return results;
}

/**
 * @template T
 * @param {number} pid
 * @param {() => Promise<T>} work
 * @returns {Promise<[result: T, megabytes: number]>}
 */
async function withPeakOf(pid, work) {
  let peak = 0;
  const sampler = setInterval(() => (peak = Math.max(peak, megabytesOf(pid))), SAMPLE_MS);
  const result = await work().finally(() => clearInterval(sampler));
  return [result, peak];
}

/**
 * @param {string} measure
 * @param {string} shell
 * @param {number[]} peaks
 */
function growth(measure, shell, [small = 0, large = 0]) {
  return {
    measure,
    shell,
    measured: `${small.toFixed(0)} and ${large.toFixed(0)} MB at the peak`,
    outcome: `${(large / small).toFixed(2)} ×`,
    target: `≤ ${MOST_GROWTH} ×`,
    met: large / small <= MOST_GROWTH,
  };
}
