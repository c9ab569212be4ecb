// A result is one line of the table: { measure, shell, measured, against, outcome, target, met }.
import { describeTimes, summarize } from "../src/bench/statistics.ts";
import { markdownTable } from "../src/bench/table.ts";

/** Compares the medians of two lists of times. With neither `atMost` nor `fasterBy` there is no target. */
export function compare({ measure, shell, times, against: [name, otherTimes], atMost, fasterBy }) {
  const [ours, theirs] = [summarize(times), summarize(otherTimes)];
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

export const missed = (results) => results.filter(({ target, met }) => target && !met);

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

export const count = (number) => number.toLocaleString("en-US");
