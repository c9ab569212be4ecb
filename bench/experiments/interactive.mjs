import { copyFileSync, writeFileSync } from "node:fs";
import { alternate } from "../../src/bench/alternate.ts";
import { summarize } from "../../src/bench/statistics.ts";
import { expectAnswer } from "../check.mjs";
import { benchPath, inLab, pathOf } from "../lab.mjs";
import { compare, sampled } from "../results.mjs";
import { interactive } from "../terminal.mjs";

/** @import { Sandbox } from "../../test/support/sandbox.mjs" */
/** @import { Conditions, Experiment } from "../lab.mjs" */
/** @import { Result } from "../results.mjs" */

const ROUNDS = 200;
const LOADS = [
  {
    load: "eval",
    measure: 'Added to a shell\'s start by `eval "$(cc-shell init …)"`',
    atMost: { zsh: 0.25, bash: 0.3 },
  },
  { load: "source", measure: "The same, sourcing the file", atMost: { zsh: 0.25, bash: 0.25 } },
];

/**
 * From the top of the rc file to the first prompt, less what that takes when it loads nothing.
 * @type {Experiment}
 */
export function shellStart(options) {
  return inEachShell(options, async (sandbox, shell) => {
    writeFileSync(sandbox.path("snippet"), (await sandbox.run("cc-shell", ["init", shell])).stdout);
    const define = `eval "$(cc-shell init ${shell})"; __cc_source keys.${shell}; typeset -f; cc_close`;
    writeFileSync(sandbox.path("snippet.functions"), (await sandbox.run(pathOf(shell), ["-c", define])).stdout);
    const times = await alternate(["nothing", "node", "floor", "eval", "source"], options.samples(21), async (load) => {
      options.signal.throwIfAborted();
      const { began, ended, coprocess } = await onTerminal(sandbox, shell, load, 0);
      expectAnswer(`${shell}, ${load}`, coprocess, LOADS.some((ours) => ours.load === load) ? Number : "none");
      return (ended - began) * 1000;
    });
    const unloaded = summarize(sampled(times.get("nothing"))).median;
    /** @param {string} load */
    const added = (load) => times.get(load)?.map((ms) => ms - unloaded);
    /** @type {[string, number[] | undefined]} */
    const against = ["`node -e 0`", added("node")];
    return [
      ...LOADS.map(({ load, measure, atMost }) =>
        compare({ measure, shell, times: added(load), against, atMost: atMost[shell === "zsh" ? "zsh" : "bash"] }),
      ),
      compare({ measure: "The floor of loading by `eval`", shell, times: added("floor"), against }),
    ];
  });
}

/**
 * Other programs take pids too, which can only add to a gap. So the smallest gap counts.
 * @type {Experiment}
 */
export function hooks(options) {
  return inEachShell(options, async (sandbox, shell) => {
    const { coprocess, marks } = await onTerminal(sandbox, shell, "open", ROUNDS + 1);
    expectAnswer(`${shell}, loading`, coprocess, Number);
    const started = marks.map((pid, index) => pid - (marks[index - 1] ?? Infinity) - 1).filter((gap) => gap >= 0);
    const fewest = Math.min(...started);
    return {
      measure: "Processes that our hooks start, for a typed line and a prompt",
      shell,
      measured: `none in ${started.filter((gap) => gap === 0).length} of ${started.length} rounds`,
      outcome: String(fewest),
      target: "0",
      met: fewest === 0,
    };
  });
}

/**
 * @param {Conditions} options
 * @param {(sandbox: Sandbox, shell: string) => Promise<Result | Result[]>} experiment
 */
function inEachShell(options, experiment) {
  return inLab(options, async ({ sandbox }) => {
    for (const name of [".zshrc", ".bashrc"]) copyFileSync(benchPath("startup.sh"), sandbox.path("home", name));
    const results = [];
    for (const shell of options.shells) results.push(await experiment(sandbox, shell));
    return results.flat();
  });
}

/**
 * Resolves to what ../startup.sh reports: its times and coprocess at the first prompt, and the pid of each mark.
 * @param {Sandbox} sandbox
 * @param {string} shell
 * @param {string} load
 * @param {number} rounds
 */
async function onTerminal(sandbox, shell, load, rounds) {
  const { status, stdout, stderr } = await sandbox.run(
    pathOf("zsh"),
    ["-f", benchPath("arms/terminal.zsh"), String(rounds), ...interactive(shell)],
    { env: { BENCH_SHELL: shell, BENCH_LOAD: load, BENCH_SNIPPET: sandbox.path("snippet") } },
  );
  if (status !== 0) throw new Error(`${shell} on a terminal: ${stderr}`);
  const [first = "", ...marks] = stdout.trim().split("\n");
  const [began, ended, coprocess = ""] = first.split(" ");
  return { began: Number(began), ended: Number(ended), coprocess, marks: marks.map(Number) };
}
