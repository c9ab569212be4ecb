import { mkdirSync, truncateSync } from "node:fs";
import { createSandbox } from "../support/sandbox.mjs";
import { Footprint } from "./footprint.mjs";
import { Ledger } from "./ledger.mjs";
import { seededRandom } from "./random.mjs";
import { Shell } from "./shell.mjs";
import { DIRECTORIES, STEPS } from "./steps.mjs";

// A new helper starts with fresh memory, so only this share of the run may kill one. The rest shows any growth.
const SHARE_WITH_HELPER_KILLS = 0.4;

/** Resolves to `{ problems, figures }`. Every list in `problems` is empty after a good run. */
export async function soak({ seed, count, shell: shellName, claude, log }) {
  const env = { CC_SHELL_TEST_TIMERS: JSON.stringify({ ahead: 30 }) };
  const sandbox = await createSandbox({ claude, shell: shellName, env });
  for (const name of DIRECTORIES) mkdirSync(sandbox.path("work", name));
  const began = Date.now();
  const [shell, ledger, footprint] = [new Shell(sandbox), new Ledger(), new Footprint()];
  const run = { sandbox, shell, ledger, random: seededRandom(seed) };
  const taken = {};
  const [hangs, leftovers] = [[], []];
  let deck = [];
  let name = "start";

  try {
    await STEPS.ask.take(run);
    while (ledger.asked < count) {
      // Dealt from a deck, so that a short run has every kind of step too.
      if (deck.length === 0) deck = run.random.shuffled(fullDeck());
      name = deck.pop();
      const steady = ledger.asked >= count * SHARE_WITH_HELPER_KILLS && !deck.some(isUnseenKill) && !isUnseenKill(name);
      if (steady && STEPS[name].killsHelper) continue;
      log?.(`${ledger.asked} ${name}`);
      await STEPS[name].take(run);
      // Each request holds the whole conversation, so their log would grow with the square of the count.
      truncateSync(sandbox.env.API_REQUEST_LOG);
      taken[name] = (taken[name] ?? 0) + 1;
      if (steady && ledger.asked >= footprint.nextAt) await sample();
    }
    name = "the final checks";
    await sample();
    // From a new claude, which has only the transcript to go by.
    ledger.checkHistory(await shell.run("ANTHROPIC_STAGE=last ask %history"));
    ledger.checkAnswersIn(JSON.stringify(sandbox.apiRequests().at(-1)));
    await shell.exit();
  } catch (error) {
    hangs.push(`in ${name}, after ${ledger.asked} questions: ${error.message}`);
    shell.kill();
  }
  const starts = sandbox.claudeStarts().length;
  await sandbox.close().catch((error) => leftovers.push(error.message));

  return {
    problems: {
      "wrong or crossed answers": ledger.wrong,
      hangs,
      "answered turns missing from the history": ledger.missing,
      "questions sent twice": ledger.repeated,
      leftovers,
      "growth of the helper": footprint.problems(),
    },
    figures: {
      questions: `${ledger.asked}, of which ${ledger.answered.length} answered`,
      steps: Object.entries(taken)
        .map((entry) => entry.join(" "))
        .sort()
        .join(", "),
      "starts of claude": starts,
      ...footprint.figures(),
      seconds: Math.round((Date.now() - began) / 1000),
    },
  };

  function isUnseenKill(step) {
    return STEPS[step].killsHelper && !taken[step];
  }

  // Always after the same kind of step, so that samples can be compared.
  async function sample() {
    await STEPS.ask.take(run);
    footprint.sample(await shell.helperPid(), ledger.asked, count);
  }
}

function fullDeck() {
  return Object.entries(STEPS).flatMap(([name, { copies = 1 }]) => Array(copies).fill(name));
}
