import { existsSync, mkdirSync, mkdtempSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { coldArm } from "../src/bench/arms.ts";
import { untrustedLaunch } from "../src/bench/launch.ts";
import { HOST_ARGUMENTS, STREAM_ARGUMENTS } from "../src/claude/engines/stream.ts";
import { argumentsFor, environmentFor, modelOf } from "../src/claude/launch.ts";
import { createSandbox } from "../test/support/sandbox.mjs";
import { expectAnswer } from "./check.mjs";
import { startDriver } from "./driver.mjs";

/** @import { Launch } from "../src/claude/launch.ts" */
/** @import { Sandbox } from "../test/support/sandbox.mjs" */
/** @import { Question } from "./check.mjs" */
/** @import { Driver } from "./driver.mjs" */
/** @import { Options } from "./options.mjs" */
/** @import { Result } from "./results.mjs" */

/** @typedef {Options & { signal: AbortSignal, delayMs?: number, logs?: boolean | "requests" }} Conditions */
/** @typedef {(options: Conditions) => Promise<Result[]>} Experiment */
/** @typedef {Pick<Driver, "ask" | "close"> & { time(...question: Question): Promise<number> }} Arm */
/** @typedef {{ sandbox: Sandbox, open(kind: string): Promise<Arm>, openWarm(kind: string): Promise<Arm> }} Lab */

/** @param {string[]} parts */
export const benchPath = (...parts) => join(import.meta.dirname, ...parts);

/**
 * On the user's PATH, not the sandbox's: the bash in /bin of macOS is too old.
 * @param {string} name
 */
export const which = (name) =>
  (process.env.PATH ?? "")
    .split(":")
    .map((directory) => join(directory, name))
    .find(existsSync);

/** @param {string} name */
export function pathOf(name) {
  const path = which(name);
  if (!path) throw new Error(`${name} is not installed`);
  return path;
}

/**
 * Runs `experiment(lab)` in a sandbox of its own, and ends whatever it opened.
 * @template T
 * @param {Conditions} conditions
 * @param {(lab: Lab) => Promise<T>} experiment
 */
export async function inLab({ claude, pauseMs, signal, delayMs = 0, logs = false }, experiment) {
  const sandbox = await createSandbox({ claude, delayMs, logs });
  const launch = await untrustedLaunch(sandbox.env, sandbox.cwd);
  /** @type {Set<Driver>} */
  const opened = new Set();

  /**
   * `kind` is "zsh", "bash", either with "bare-" before it, "fish", "bash3", "floor", "plain-claude" or "cold".
   * A shell has yet to start its claude.
   * @param {string} kind
   * @returns {Promise<Arm>}
   */
  async function open(kind) {
    const arm =
      kind === "cold"
        ? coldDriver(launch, signal)
        : startDriver(sandbox, commandOf(kind, launch), {
            env: kind === "plain-claude" ? {} : environmentFor(launch),
            signal,
          });
    opened.add(arm);
    await arm.ready;
    return {
      ask: arm.ask,

      /** Resolves to the time. The pause is for the work that claude does after a result. */
      async time(position, question, expected) {
        await sleep(pauseMs, undefined, { signal });
        const { ms, text } = await arm.ask(position, question);
        expectAnswer(`${kind}, ${position}`, text, expected);
        return ms;
      },

      async close() {
        if (opened.delete(arm)) await arm.close();
      },
    };
  }

  /** @param {string} kind */
  async function openWarm(kind) {
    const arm = await open(kind);
    if (/(zsh|bash3?|fish)$/.test(kind)) await arm.ask("open");
    return arm;
  }

  try {
    return await experiment({ sandbox, open, openWarm });
  } finally {
    await Promise.all([...opened].map((arm) => arm.close()));
    await sandbox.close();
  }
}

/**
 * But for "plain-claude", every arm's claude gets the flags and variables that `ask` gives its own.
 * @param {string} kind
 * @param {Launch} launch
 * @returns {[string, ...string[]]}
 */
function commandOf(kind, launch) {
  const streaming = [...STREAM_ARGUMENTS, ...HOST_ARGUMENTS, ...argumentsFor(launch)];
  const shell = [benchPath("arms/shell.sh"), kind, ...argumentsFor({ ...launch, side: true })];
  switch (kind) {
    case "zsh":
      return [pathOf("zsh"), "-f", ...shell];
    case "fish":
      return [pathOf("fish"), "--no-config", benchPath("arms/shell.fish")];
    case "bash":
    case "bash3":
      return [pathOf("bash"), "--norc", ...shell];
    case "bare-zsh":
    case "bare-bash": {
      const helper = [
        `BENCH_HELPER=${packageWithBareHelper(launch.cwd)}`,
        `BENCH_CLAUDE_ARGUMENTS=${JSON.stringify(streaming)}`,
      ];
      return ["env", ...helper, ...commandOf(kind.replace("bare-", ""), launch)];
    }
    case "floor":
      return ["node", benchPath("arms/floor.mjs"), ...streaming];
    case "plain-claude": {
      const chosen = [`--model=${modelOf(launch)}`, `--allowedTools=${launch.allowedTools}`];
      return ["node", benchPath("arms/floor.mjs"), ...STREAM_ARGUMENTS, ...chosen];
    }
    default:
      throw new Error(`there is no arm named ${kind}`);
  }
}

/**
 * Makes a package that has our shell code, and the bare helper in place of ours. Returns its path.
 * @param {string} parent
 */
function packageWithBareHelper(parent) {
  const home = mkdtempSync(join(parent, "bare-"));
  mkdirSync(join(home, "dist"));
  symlinkSync(benchPath("../shell"), join(home, "shell"));
  symlinkSync(benchPath("arms/bare-helper.mjs"), join(home, "dist/helper.js"));
  return home;
}

/**
 * Timed until claude exits, as a shell would wait for it.
 * @param {Launch} launch
 * @param {AbortSignal} signal
 * @returns {Driver}
 */
function coldDriver(launch, signal) {
  const arm = coldArm(launch);
  return { ask: (_position, question = "") => arm.ask(question, signal), close: arm.close };
}
