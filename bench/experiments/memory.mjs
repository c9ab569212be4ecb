import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { HAS_PROC } from "../../src/system/process-table.ts";
import { sum } from "../../src/bench/statistics.ts";
import { echoed, expectAnswer } from "../check.mjs";
import { inLab } from "../lab.mjs";
import { count } from "../results.mjs";

/** @import { Experiment, Lab } from "../lab.mjs" */

const LIMIT_MB = 80;
/** Time for a Node that loading had started to show. */
const UNUSED_MS = 1000;
/** V8 tidies up for a while after the last work. */
const SETTLING_MS = 35_000;
const IDLE_SECONDS = 20;

/**
 * Nothing here is timed, so the shells run side by side and without pauses.
 * @type {Experiment}
 */
export async function memory(options) {
  const questions = options.quick ? 20 : 1000;
  const runs = options.shells.map((shell) =>
    inLab({ ...options, pauseMs: 0 }, (lab) => measure(lab, shell, questions)),
  );
  await Promise.allSettled(runs);
  return (await Promise.all(runs)).flat();
}

/**
 * Resident size. It stays low because the helper has a small young generation, and collects after a large turn.
 * @param {Lab} lab
 * @param {string} shell
 * @param {number} questions
 */
async function measure({ open, sandbox }, shell, questions) {
  const nodes = () => sandbox.processes().filter((pid) => /^\S*\bnode /.test(ps("args", pid)));
  const arm = await open(shell);
  await sleep(UNUSED_MS);
  const unasked = nodes().length;

  const helper = Number((await arm.ask("open")).text);
  for (let asked = 1; asked <= questions; asked++) await arm.time(...echoed("plain", `question ${asked}`));
  expectAnswer(`${shell}, naming its helper`, (await arm.ask("open")).text, String(helper));
  if (!nodes().includes(helper)) throw new Error("the helper was not recognised as Node, so the count means nothing");
  const megabytes = megabytesOf(helper);

  return [
    ...(HAS_PROC ? [await idleWakes(shell, helper)] : []),
    {
      measure: `Helper memory after ${count(questions)} questions`,
      shell,
      outcome: `${megabytes.toFixed(1)} MB`,
      target: `≤ ${LIMIT_MB} MB`,
      met: megabytes <= LIMIT_MB,
    },
    {
      measure: "Node processes of a shell that never asked",
      shell,
      outcome: String(unasked),
      target: "0",
      met: !unasked,
    },
  ];
}

/**
 * Counts each time that any of its threads went to sleep.
 * @param {string} shell
 * @param {number} pid
 */
async function idleWakes(shell, pid) {
  /** @param {string} thread */
  const sleepsOf = (thread) =>
    Number(/^voluntary_ctxt_switches:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/task/${thread}/status`, "utf8"))?.[1]);
  const sleeps = () => sum(readdirSync(`/proc/${pid}/task`).map(sleepsOf));
  await sleep(SETTLING_MS);
  const before = sleeps();
  await sleep(IDLE_SECONDS * 1000);
  const rate = (sleeps() - before) / IDLE_SECONDS;
  return {
    measure: "Wakes of an idle helper",
    shell,
    outcome: `${rate.toFixed(2)} a second`,
    target: "≤ 1",
    met: rate <= 1,
  };
}

/** @param {number} pid */
export const megabytesOf = (pid) => (Number(ps("rss", pid)) * 1024) / 1e6;

/**
 * @param {string} column
 * @param {number} pid
 */
const ps = (column, pid) =>
  spawnSync("ps", ["-o", `${column}=`, "-p", String(pid)], { encoding: "utf8" }).stdout.trim();
