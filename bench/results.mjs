import { describeTimes, summarize } from "../src/bench/statistics.ts";
import { markdownTable } from "../src/bench/table.ts";

/**
 * One line of the table.
 * @typedef {object} Result
 * @property {string} measure
 * @property {string} [shell]
 * @property {string} [measured]
 * @property {string} [against]
 * @property {string} outcome
 * @property {string} [target]
 * @property {boolean} [met]
 */

/**
 * Compares the medians of two lists of times. With neither `atMost` nor `fasterBy` there is no target.
 * @param {object} comparison
 * @param {string} comparison.measure
 * @param {string} [comparison.shell]
 * @param {number[] | undefined} comparison.times
 * @param {[name: string, times: number[] | undefined]} comparison.against
 * @param {number} [comparison.atMost]
 * @param {number} [comparison.fasterBy]
 * @returns {Result}
 */
export function compare({ measure, shell, times, against: [name, otherTimes], atMost, fasterBy }) {
  const [ours, theirs] = [summarize(sampled(times)), summarize(sampled(otherTimes))];
  const ratio = ours.median / theirs.median;
  const line = { measure, shell, measured: describeTimes(ours), against: `${name}: ${describeTimes(theirs)}` };
  if (fasterBy) {
    const outcome = `${(1 / ratio).toFixed(1)} × faster`;
    return { ...line, outcome, target: `≥ ${fasterBy} ×`, met: ratio > 0 && 1 / ratio >= fasterBy };
  }
  return {
    ...line,
    outcome: `${ratio.toFixed(2)} ×`,
    ...(atMost && { target: `≤ ${atMost} ×`, met: ratio <= atMost }),
  };
}

/**
 * @template T
 * @param {T[] | undefined} times
 */
export function sampled(times) {
  if (!times?.length) throw new Error("an arm has no samples");
  return times;
}

/** @param {Result[]} results */
export const missed = (results) => results.filter(({ target, met }) => target && !met);

/** @param {Result[]} results */
export function tableOf(results) {
  return markdownTable([
    ["Measure", "Shell", "Median (quartiles)", "Against", "Result", "Target", "Met"],
    ...results.map(({ measure, shell, measured, against, outcome, target, met }) =>
      [measure, shell, measured, against, outcome, target, target && (met ? "yes" : "**no**")].map(
        (cell) => cell ?? "",
      ),
    ),
  ]);
}

/** @param {number} number */
export const count = (number) => number.toLocaleString("en-US");
