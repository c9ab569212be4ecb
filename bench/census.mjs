import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";

/** @import { Home } from "./home.mjs" */

/** @typedef {{ pid: number, parent: number, rssKiB: number, command: string }} Running */

/** Longer than cc-shell waits before it starts anything ahead, and than a claude takes to load. */
const QUIET_MS = 3000;
const POLL_MS = 250;
const DEADLINE_MS = 60_000;

/**
 * Older releases, and the mock, are Node scripts.
 * @param {string} command
 */
export const isClaude = (command) => /^(\S*\bnode )?(\S*\/)?(mock-)?claude(\.js)?( |$)/.test(command);

/** @param {string} command */
export const isHelper = (command) => /^\S*\bnode /.test(command) && !isClaude(command);

/**
 * A claude keeps these arguments after it has been put to use.
 * @param {string} command
 */
export const isStartedAhead = (command) => isClaude(command) && / --await-(claim|initialize)\b/.test(command);

/**
 * All that runs in a HOME but its terminals and their shells, once nothing has started or ended for a while.
 * @param {Home} home
 * @param {AbortSignal} signal
 */
export async function settledProcesses(home, signal) {
  const began = performance.now();
  let [last, changed] = ["", began];
  while (performance.now() - began < DEADLINE_MS) {
    const processes = listProcesses(home);
    // The waiter keeps its pid when it becomes the helper.
    const current = processes.map(({ pid, command }) => `${pid} ${command}`).join("\n");
    if (current !== last) [last, changed] = [current, performance.now()];
    if (performance.now() - changed >= QUIET_MS) return processes;
    await sleep(POLL_MS, undefined, { signal });
  }
  throw new Error(`the processes never settled:\n${last}`);
}

/**
 * The proportional size divides a shared page among its users. NaN where the system does not tell it.
 * @param {number} pid
 */
export function pssKiB(pid) {
  try {
    return Number(/^Pss: +(\d+)/m.exec(readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))?.[1]);
  } catch {
    return NaN;
  }
}

/**
 * @param {Home} home
 * @returns {Running[]}
 */
function listProcesses({ sandbox, terminals }) {
  const columns = ["pid", "ppid", "rss", "args"].flatMap((name) => ["-o", `${name}=`]);
  const { stdout } = spawnSync("ps", ["-ww", ...columns, "-p", sandbox.processes().join(",")], { encoding: "utf8" });
  return [...stdout.matchAll(/^ *(\d+) +(\d+) +(\d+) (.*)$/gm)]
    .map(([, pid, parent, rss, command = ""]) => ({
      pid: Number(pid),
      parent: Number(parent),
      rssKiB: Number(rss),
      command: command.trim(),
    }))
    .filter(({ pid, parent }) => !terminals.some((terminal) => terminal.pid === pid || terminal.pid === parent));
}
