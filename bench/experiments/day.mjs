import { alternate } from "../../src/bench/alternate.ts";
import { sum, summarize } from "../../src/bench/statistics.ts";
import { STANDARD_MODEL } from "../../src/claude/launch.ts";
import { inNewHome } from "../home.mjs";
import { compare, sampled } from "../results.mjs";
import { FIRST_EVER, playDay } from "../scenes.mjs";
import { addPluginAndLogin, addSlowServer, expectServersTool, SERVER_START_MS } from "../slow-server.mjs";

/** @import { Home } from "../home.mjs" */
/** @import { Experiment } from "../lab.mjs" */

/** @typedef {{ scenes: Map<string, number>, cold: number[], alone: import("../home.mjs").Alone[] }} Round */
/** @typedef {{ mean?: number, first?: number, scene?: number }} Targets */

const COLD = "`claude -p`";
/** @type {Record<string, Targets>} */
const TARGETS = {
  zsh: { mean: 0.2, scene: 0.75 },
  bash: { mean: 0.33, scene: 0.75, first: 1.25 },
  fish: { mean: 0.42 },
};
const ALONE_AT_MOST = 1.25;

/** @type {Experiment} */
export async function day(options) {
  const rounds = await alternate([...options.shells, ...options.clientShells], options.samples(3), (shell) =>
    inNewHome(options, shell, (home) => playRound(home, options.quick ? 1 : 5)),
  );
  return report("Day", rounds, TARGETS, ALONE_AT_MOST);
}

/** @type {Experiment} */
export async function dayWithServer(options) {
  const rounds = await playWithServer(options, () => {});
  return report("Day with MCP", rounds, { zsh: { mean: 0.05 }, bash: { mean: 0.08 } });
}

/** @type {Experiment} */
export async function dayWithPlugin(options) {
  const rounds = await playWithServer(options, addPluginAndLogin);
  return report("Day with MCP, plugin and login", rounds, { zsh: { mean: 0.06 }, bash: { mean: 0.09 } });
}

/**
 * Fewer cold samples will do, since the server's fixed wait is most of one.
 * @param {import("../lab.mjs").Conditions} options
 * @param {(sandbox: Home["sandbox"]) => void} addMore
 */
function playWithServer(options, addMore) {
  return alternate(options.shells, options.samples(3), (shell) =>
    inNewHome({ ...options, logs: "requests" }, shell, async (home) => {
      addSlowServer(home.sandbox);
      addMore(home.sandbox);
      const round = await playRound(home, 1);
      if (Math.min(...round.cold) < SERVER_START_MS) throw new Error("claude did not wait for the MCP server");
      expectServersTool(home.sandbox);
      return round;
    }),
  );
}

/**
 * The cold samples come last, or "first ever" would find a HOME that claude has already set up.
 * @param {Home} home
 * @param {number} coldSamples
 * @returns {Promise<Round>}
 */
async function playRound(home, coldSamples) {
  const scenes = new Map();
  for await (const [scene, ms] of playDay(home)) scenes.set(scene, ms);
  const times = await alternate(["claude", "cc-shell"], coldSamples, (program) =>
    home.timeAlone(program, program === "claude" ? ["-p", "hi", "--model", STANDARD_MODEL] : ["ask", "hi"], "echo: hi"),
  );
  const cold = sampled(times.get("claude")).map(({ exited }) => exited);
  return { scenes, cold, alone: sampled(times.get("cc-shell")) };
}

/**
 * @param {string} title
 * @param {Map<string, Round[]>} roundsByShell
 * @param {Record<string, Targets>} targets
 * @param {number} [aloneAtMost]
 */
function report(title, roundsByShell, targets, aloneAtMost) {
  const all = [...roundsByShell.values()].flat();
  // No shell takes part in these, so every round counts.
  const alone = all.flatMap((round) => round.alone);
  /** @type {[string, number[]]} */
  const against = [COLD, all.flatMap(({ cold }) => cold)];
  const measure = `${title}: \`cc-shell ask\` with no helper anywhere`;
  return [
    ...[...roundsByShell].flatMap(([shell, rounds]) => scenesAndMean(title, shell, rounds, targets[shell] ?? {})),
    compare({ measure, times: alone.map(({ answered }) => answered), against, atMost: aloneAtMost }),
    compare({ measure: `${measure}, until it exits`, times: alone.map(({ exited }) => exited), against }),
  ];
}

/**
 * @param {string} title
 * @param {string} shell
 * @param {Round[]} rounds
 * @param {Targets} targets
 */
function scenesAndMean(title, shell, rounds, targets) {
  /** @type {[string, number[]]} */
  const against = [COLD, rounds.flatMap(({ cold }) => cold)];
  const scenes = [...(rounds[0]?.scenes.keys() ?? [])].map((name) => ({
    measure: `${title}: ${name}`,
    times: rounds.map((round) => round.scenes.get(name) ?? NaN),
    atMost: name === FIRST_EVER ? targets.first : targets.scene,
  }));
  const mean = {
    measure: `**${title}: mean of the ${scenes.length} scenes**`,
    times: [sum(scenes.map(({ times }) => summarize(times).median)) / scenes.length],
    atMost: targets.mean,
  };
  return [...scenes, mean].map((line) => compare({ ...line, shell, against }));
}
