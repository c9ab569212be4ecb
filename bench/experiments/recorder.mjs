import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { alternate } from "../../src/bench/alternate.ts";
import { summarize } from "../../src/bench/statistics.ts";
import { waitUntil } from "../../test/support/sandbox.mjs";
import { dialectOf, earlyLine, loadLine, openPty, writeRc } from "../../test/support/tab.mjs";
import { inLab } from "../lab.mjs";
import { compare, sampled } from "../results.mjs";

/** @import { Sandbox } from "../../test/support/sandbox.mjs" */
/** @import { Conditions, Experiment } from "../lab.mjs" */

/** @type {("off" | "auto")[]} */
const MODES = ["off", "auto"];
const DEADLINE_MS = 180_000;
const PROMPT = "]> ";

/**
 * A recorded shell beside one that has only loaded cc-shell. Their terminal reads all that comes, and draws nothing.
 * @type {Experiment}
 */
export function recorder(options) {
  return inLab(options, async ({ sandbox }) => {
    const results = [];
    for (const shell of [...options.shells, ...options.clientShells]) {
      const dialect = dialectOf(shell);
      writeRc(sandbox, dialect, earlyLine(dialect), loadLine(dialect));
      results.push(await opening(options, sandbox, shell), ...(await inUse(options, sandbox, shell)));
    }
    return results;
  });
}

/**
 * @param {Conditions} options
 * @param {Sandbox} sandbox
 * @param {string} shell
 */
async function opening(options, sandbox, shell) {
  const times = await alternate([...MODES, "node"], options.samples(31), async (arm) => {
    const began = performance.now();
    const tab = open(sandbox, arm === "node" ? [process.execPath, "-e", `console.log("${PROMPT}")`] : [shell], arm);
    const ended = await tab.until(PROMPT);
    await tab.close();
    return ended - began;
  });
  const plain = summarize(sampled(times.get("off"))).median;
  const added = times.get("auto")?.map((ms) => ms - plain);
  const measure = "Added to opening a tab by the recorder";
  return compare({ measure, shell, times: added, against: ["a Node start", times.get("node")], atMost: 2 });
}

/**
 * @param {Conditions} options
 * @param {Sandbox} sandbox
 * @param {string} shell
 */
async function inUse(options, sandbox, shell) {
  const tabs = { off: open(sandbox, [shell], "off"), auto: open(sandbox, [shell], "auto") };
  try {
    await Promise.all(Object.values(tabs).map((tab) => tab.until(PROMPT)));
    const echoes = await alternate(MODES, options.samples(301), async (mode) => {
      const ms = await tabs[mode].time("z", "z");
      await tabs[mode].time("\x7f", "\b");
      return ms;
    });
    const [plain = NaN, recorded = NaN] = MODES.map((mode) => summarize(sampled(echoes.get(mode))).median);
    const run = (/** @type {"off" | "auto"} */ mode, /** @type {string} */ line) =>
      tabs[mode].time(`${line}; echo done | tr a-z A-Z\r`, "DONE");
    const floods = await alternate(MODES, options.samples(11), (mode) => run(mode, "seq 200000"));

    const bytes = options.quick ? 10_000_000 : 1_000_000_000;
    await run(
      "auto",
      `sh -c 'ps -o ppid= -p $PPID' >pid; yes "$(printf '\\033[32m%090d\\033[0m' 0)" | head -c ${bytes}`,
    );
    const pid = readFileSync(sandbox.path("work/pid"), "utf8").trim();
    const [kib, name] = execFileSync("ps", ["-o", "rss=,args=", "-p", pid], { encoding: "utf8" }).trim().split(/\s+/);
    if (name !== "cc-shell-record") throw new Error(`${shell} is not recorded`);
    const megabytes = (Number(kib) * 1024) / 1e6;
    return [
      {
        measure: "Added to a key's echo by the recorder",
        shell,
        measured: `${recorded.toFixed(2)} ms`,
        against: `no recorder: ${plain.toFixed(2)} ms`,
        outcome: `${(recorded - plain).toFixed(2)} ms`,
        target: "< 1 ms",
        met: recorded - plain < 1,
      },
      compare({
        measure: "200,000 lines, recorded",
        shell,
        times: floods.get("auto"),
        against: ["no recorder", floods.get("off")],
        atMost: 2,
      }),
      {
        measure: "The recorder's resident memory, after 1 GB of coloured output",
        shell,
        outcome: `${megabytes.toFixed(0)} MB`,
        target: "< 60 MB",
        met: megabytes < 60,
      },
    ];
  } finally {
    await Promise.all(Object.values(tabs).map((tab) => tab.close()));
  }
}

/**
 * @param {Sandbox} sandbox
 * @param {string[]} command
 * @param {string} mode
 */
function open(sandbox, command, mode) {
  const pty = openPty(sandbox, command, { CC_SHELL_RECORD: mode, CC_SHELL_PREWARM: "off" });
  let latest = "";
  let onOutput = () => {};
  let hasEnded = false;
  pty.onExit(() => (hasEnded = true));
  pty.onData((text) => {
    latest = latest.slice(-20) + text;
    onOutput();
  });

  /** @type {(text: string) => Promise<number>} */
  const until = (text) =>
    new Promise((resolve, reject) => {
      const deadline = setTimeout(() => reject(new Error(`${command[0]} never showed ${text}`)), DEADLINE_MS);
      onOutput = () => {
        if (!latest.includes(text)) return;
        resolve(performance.now());
        clearTimeout(deadline);
      };
      onOutput();
    });

  return {
    until,
    /** @type {(keys: string, awaited: string) => Promise<number>} */
    async time(keys, awaited) {
      latest = "";
      const began = performance.now();
      pty.write(keys);
      return (await until(awaited)) - began;
    },
    async close() {
      pty.destroy();
      await waitUntil(() => hasEnded);
    },
  };
}
