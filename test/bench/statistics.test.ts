import { expect, test } from "vitest";
import { expectAnswer } from "../../bench/check.mjs";
import { compare, missed, tableOf } from "../../bench/results.mjs";
import { alternate } from "../../src/bench/alternate.ts";
import { describeResults } from "../../src/bench/report.ts";
import { describeTimes, summarize } from "../../src/bench/statistics.ts";

test("a summary has the median and the quartiles, in numeric order and unmoved by an outlier", () => {
  expect(summarize([10, 9, 5000, 8, 11])).toEqual({ median: 10, low: 9, high: 11, count: 5 });
  expect(summarize([4, 2])).toEqual({ median: 3, low: 2.5, high: 3.5, count: 2 });
});

test("times have three digits, and a spread unless there is one sample", () => {
  expect(describeTimes(summarize([13, 14.24, 15]))).toBe("14.2 ms (13.6–14.6)");
  expect(describeTimes(summarize([1512]))).toBe("1.51 s");
});

test("every other round takes the arms backwards, and each keeps its own results", async () => {
  const order = [];
  const results = await alternate(["a", "b", "c"], 3, async (arm) => order.push(arm));
  expect(order.join("")).toBe("abccbaabc");
  expect(results.get("a")).toEqual([1, 6, 7]);
});

test("a target is judged on the ratio of medians before it is rounded", () => {
  const judge = (ms, target) => compare({ measure: "m", times: [1, ms, 900], against: ["floor", [100]], ...target });
  const results = [
    judge(115, { atMost: 1.15 }),
    judge(115.1, { atMost: 1.15 }),
    judge(10, { fasterBy: 10 }),
    judge(10.01, { fasterBy: 10 }),
    judge(500, {}),
  ];
  expect(missed(results)).toEqual([results[1], results[3]]);
  const verdicts = tableOf(results)
    .split("\n")
    .map((line) => line.split("|").at(-2).trim());
  expect(verdicts.slice(2)).toEqual(["yes", "**no**", "yes", "**no**", ""]);
});

test("a wrong answer is an error that names the arm", () => {
  expect(() => expectAnswer("zsh", "echo: one\n", "echo: one")).not.toThrow();
  expect(() => expectAnswer("zsh", "echo: on\n", "echo: one")).toThrow("wrong answer from zsh");
  expect(() => expectAnswer("jq", "", (answer) => answer.length > 0)).toThrow("wrong answer from jq");
});

test("the report adds up each run's time, cost and cache tokens, and admits a slower warm claude", () => {
  const answer = (ms, created, read) => ({
    ms,
    cost: 0.01,
    usage: { cache_creation_input_tokens: created, cache_read_input_tokens: read },
  });
  const report = describeResults(
    new Map([
      ["cold", [[answer(300, 9000, 0), answer(200, 50, 9000)]]],
      ["warm", [[answer(310, 9100, 0), answer(250, 60, 9100)]]],
    ]),
  ).replace(/ +/g, " ");
  expect(report).toContain("| Wall time of a run | 500 ms | 560 ms |");
  expect(report).toContain("| Cost of a run | $0.0200 | $0.0200 |");
  expect(report).toContain("| Cache creation tokens | 9,050 | 9,160 |");
  expect(report).toContain("| Cache read tokens | 9,000 | 9,100 |");
  expect(report).toContain("50.0 ms more on the warm claude");
});
