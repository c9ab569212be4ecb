// The offline benchmark: the real claude against the fake API. The table goes to stdout, progress to stderr.
import { setMaxListeners } from "node:events";
import { dismissGuard } from "../src/system/guard.ts";
import { largeInput, longAnswer } from "./experiments/bulk.mjs";
import { promptCache } from "./experiments/cache.mjs";
import { clientShells } from "./experiments/client-shells.mjs";
import { day, dayWithPlugin, dayWithServer } from "./experiments/day.mjs";
import { firstQuestion } from "./experiments/first-question.mjs";
import { firstTwelve, followUp, withModelDelay } from "./experiments/follow-up.mjs";
import { afterCd } from "./experiments/growth.mjs";
import { hooks, shellStart } from "./experiments/interactive.mjs";
import { joinShell } from "./experiments/join.mjs";
import { longLine } from "./experiments/long-line.mjs";
import { memory } from "./experiments/memory.mjs";
import { largePipe, longFollow } from "./experiments/pipes.mjs";
import { poolAgainstXargs, poolScaling } from "./experiments/pool.mjs";
import { recorder } from "./experiments/recorder.mjs";
import { relay } from "./experiments/relay.mjs";
import { snapshots } from "./experiments/snapshots.mjs";
import { openTabs } from "./experiments/tabs.mjs";
import { upkeep } from "./experiments/upkeep.mjs";
import { readOptions, usage } from "./options.mjs";
import { missed, tableOf } from "./results.mjs";
import { describeMachine, setUp } from "./set-up.mjs";

/** @import { Conditions, Experiment } from "./lab.mjs" */
/** @import { Result } from "./results.mjs" */

/**
 * Each with the rows that it can give.
 * @type {[Experiment, ...string[]][]}
 */
const EXPERIMENTS = [
  [followUp, "follow-up", "substitution", "piped", "bare", "cold"],
  [firstTwelve, "twelve"],
  [clientShells, "client"],
  [withModelDelay, "delay"],
  [firstQuestion, "first"],
  [day, "day"],
  [dayWithServer, "day-mcp"],
  [dayWithPlugin, "day-plugin"],
  [promptCache, "cache"],
  [afterCd, "growth"],
  [longAnswer, "stream", "linear"],
  [relay, "relay"],
  [upkeep, "upkeep"],
  [largeInput, "stdin"],
  [largePipe, "pipe"],
  [longFollow, "follow"],
  [shellStart, "init"],
  [joinShell, "join"],
  [snapshots, "snapshots"],
  [hooks, "hooks"],
  [longLine, "long-line"],
  [recorder, "recorder"],
  [memory, "memory"],
  [openTabs, "tabs"],
  [poolAgainstXargs, "each"],
  [poolScaling, "each-delay"],
];
const ROWS = EXPERIMENTS.flatMap(([, ...rows]) => rows);

const stop = new AbortController();
setMaxListeners(0, stop.signal);
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => stop.abort(new Error("interrupted")));

try {
  const options = readOptions(process.argv.slice(2), ROWS);
  if (options.help) console.log(usage(ROWS));
  else await benchmark({ ...options, signal: stop.signal });
} catch (error) {
  console.error(`bench: ${messageOf(error)}`);
  process.exitCode = 2;
}
await dismissGuard();

/** @param {Conditions} options */
async function benchmark(options) {
  setUp(options);
  const machine = describeMachine(options);
  const results = [];
  const failed = [];
  for (const [experiment, ...offered] of EXPERIMENTS) {
    const rows = offered.filter(options.wants).join(", ");
    if (!rows || stop.signal.aborted) continue;
    process.stderr.write(`${rows}: `);
    const began = performance.now();
    try {
      results.push(...byMeasure(await experiment(options)));
      console.error(`${Math.round((performance.now() - began) / 1000)} s`);
    } catch (error) {
      console.error(stop.signal.aborted ? "interrupted" : messageOf(error));
      failed.push(rows);
    }
  }
  console.log(`${tableOf(results)}\n\n${machine}`);
  if (options.quick) console.log("\nThis was a quick run, so its figures mean nothing.");
  if (failed.length > 0) console.log(`\nNot measured: ${failed.join(", ")}.`);
  if (missed(results).length > 0) console.error(`\nTargets missed: ${missed(results).length}`);
  process.exitCode = stop.signal.aborted ? 130 : Number(failed.length + missed(results).length > 0);
}

/**
 * Puts the shells of one measure next to each other.
 * @param {Result[]} results
 */
function byMeasure(results) {
  /** @param {Result} result */
  const place = ({ measure }) => results.findIndex((result) => result.measure === measure);
  return results.toSorted((a, b) => place(a) - place(b));
}

/** @param {unknown} error */
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}
