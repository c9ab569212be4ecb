import { existsSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { coldArm } from "../src/bench/arms.ts";
import { untrustedLaunch } from "../src/bench/launch.ts";
import { STREAM_ARGUMENTS } from "../src/claude/engines/stream.ts";
import { argumentsFor, environmentFor } from "../src/claude/launch.ts";
import { createSandbox } from "../test/support/sandbox.mjs";
import { expectAnswer } from "./check.mjs";
import { startDriver } from "./driver.mjs";

export const benchPath = (...parts) => join(import.meta.dirname, ...parts);

/** On the user's PATH, not the sandbox's: the bash in /bin of macOS is too old. */
export const which = (name) =>
  process.env.PATH.split(":")
    .map((directory) => join(directory, name))
    .find(existsSync);

/** Runs `experiment(lab)` in a sandbox of its own, and ends whatever it opened. */
export async function inLab({ claude, pauseMs, signal, delayMs = 0, logs = false }, experiment) {
  const sandbox = await createSandbox({ claude, delayMs, logs });
  const launch = await untrustedLaunch(sandbox.env, sandbox.cwd);
  const opened = new Set();

  /** `kind` is "zsh", "bash", "floor", "cold", "sdk" or "jq". A shell has yet to start its claude. */
  async function open(kind) {
    const arm = kind === "cold" ? coldDriver(launch, signal) : startDriver(sandbox, ...programOf(kind, launch, signal));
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

      close: () => opened.delete(arm) && arm.close(),
    };
  }

  async function openWarm(kind) {
    const arm = await open(kind);
    if (kind === "zsh" || kind === "bash") await arm.ask("open");
    return arm;
  }

  try {
    return await experiment({ sandbox, open, openWarm });
  } finally {
    await Promise.all([...opened].map((arm) => arm.close()));
    await sandbox.close();
  }
}

/** Every arm's claude gets the flags and variables that `ask` gives its own. */
function programOf(kind, launch, signal) {
  const streaming = [...STREAM_ARGUMENTS, "--permission-prompt-tool", "stdio", ...argumentsFor(launch)];
  const shell = [benchPath("arms/shell.sh"), kind, ...argumentsFor({ ...launch, side: true })];
  const command = {
    zsh: [which("zsh"), "-f", ...shell],
    bash: [which("bash"), "--norc", ...shell],
    floor: ["node", benchPath("arms/floor.mjs"), ...streaming],
    sdk: ["node", benchPath("arms/sdk.mjs"), realpathSync(launch.bin), launch.model, launch.allowedTools],
    jq: [which("zsh"), "-f", benchPath("arms/jq.zsh"), ...streaming],
  }[kind];
  return [command, { env: environmentFor(launch), signal }];
}

function coldDriver(launch, signal) {
  const arm = coldArm(launch);
  return { ask: (_position, question) => arm.ask(question, signal), close: arm.close };
}
