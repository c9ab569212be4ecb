import type { Timed } from "./arms.ts";
import { type ArmName, QUESTIONS, type Run } from "./pairs.ts";
import { describeTimes, sum, summarize } from "./statistics.ts";
import { markdownTable } from "./table.ts";

/** About 25,000 tokens written to the cache and read four times, at $3.75 and $0.30 a million. */
const SONNET_USD_A_RUN = 0.125;

export function describeSpending(pairs: number, model: string): string {
  return [
    `This asks ${model} ${pairs * 2 * QUESTIONS.length} short questions on your account: ${pairs} ${pairs === 1 ? "pair" : "pairs"} of runs, cold and warm, of ${QUESTIONS.length} each.`,
    "Every question carries claude's system prompt and tools, up to some 25,000 tokens, mostly from the cache.",
    `At Sonnet's API prices that is roughly $${(pairs * 2 * SONNET_USD_A_RUN).toFixed(2)}; a larger model or MCP servers make it more.`,
    "On a subscription it counts against your usage limits instead.",
  ].join("\n");
}

export function describeRun(run: Run): string {
  return `${describeTimes(summarize([total(run, time)]))}, ${dollars(total(run, cost))}`;
}

export function describeResults(results: Map<ArmName, Run[]>): string {
  const [cold = [], warm = []] = [results.get("cold"), results.get("warm")];
  const row = (title: string, cell: (runs: Run[]) => string): string[] => [title, cell(cold), cell(warm)];
  const median = (runs: Run[], value: Value): number => summarize(runs.map((run) => total(run, value))).median;
  const tokens = (runs: Run[], kind: keyof Timed["usage"]): string =>
    Math.round(median(runs, ({ usage }) => usage[kind])).toLocaleString("en-US");
  const followUps = (runs: Run[]): number[] => runs.flatMap((run) => run.slice(1).map(time));
  const saved = summarize(followUps(cold)).median - summarize(followUps(warm)).median;

  const table = markdownTable([
    ["Median (quartiles)", "Cold: claude -p --resume", "Warm: one claude"],
    row("Wall time of a run", (runs) => describeTimes(summarize(runs.map((run) => total(run, time))))),
    row("First question", (runs) => describeTimes(summarize(runs.flatMap((run) => run.slice(0, 1).map(time))))),
    row("Each follow-up", (runs) => describeTimes(summarize(followUps(runs)))),
    row("Cost of a run", (runs) => dollars(median(runs, cost))),
    row("Cache creation tokens", (runs) => tokens(runs, "cache_creation_input_tokens")),
    row("Cache read tokens", (runs) => tokens(runs, "cache_read_input_tokens")),
  ]);
  return [
    table,
    "",
    `A follow-up took ${describeTimes(summarize([Math.abs(saved)]))} ${saved < 0 ? "more" : "less"} on the warm claude.`,
    "Expect about equal cost, since the prompt cache serves both. A warm claude saves time, not money.",
    `All runs together cost ${dollars(total([...cold, ...warm].flat(), cost))}.`,
  ].join("\n");
}

type Value = (answer: Timed) => number;
const time: Value = (answer) => answer.ms;
const cost: Value = (answer) => answer.cost;
const total = (run: Run, value: Value): number => sum(run.map(value));
const dollars = (usd: number): string => `$${usd.toFixed(4)}`;
