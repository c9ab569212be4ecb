import { mkdirSync, writeFileSync } from "node:fs";
import { sum } from "../../src/bench/statistics.ts";
import { STANDARD_MODEL } from "../../src/claude/launch.ts";
import { STANDARD_TOOLS } from "../../src/settings/definitions.ts";
import { inNewHome } from "../home.mjs";
import { inLab } from "../lab.mjs";
import { count } from "../results.mjs";
import { uncachedBytes } from "../uncached.mjs";

/** @import { Sandbox } from "../../test/support/sandbox.mjs" */
/** @import { Conditions, Experiment } from "../lab.mjs" */

const LONG_TEXT = "An earlier line of a long conversation.\n".repeat(5000);
const UNCOUNTED = 2;
const MAIN = "11111111-1111-4111-8111-111111111111";
const CHAT = "22222222-2222-4222-8222-222222222222";

/**
 * The day's questions, each with the arguments that make `claude -p` do the same. The first two make the conversation
 * and the chat long, and are not counted.
 * @type {{ before?: string, ours: string, cold: string }[]}
 */
const SCENES = [
  { ours: "ask -f ../long", cold: `--session-id ${MAIN} <../long` },
  { ours: "ask --chat plans -f ../long", cold: `--session-id ${CHAT} <../long` },
  { ours: "ask", cold: `--resume ${MAIN}` },
  { before: "cd ../b", ours: "ask", cold: `--resume ${MAIN}` },
  { before: "export VIRTUAL_ENV=$PWD/venv", ours: "ask", cold: `--resume ${MAIN}` },
  { ours: "ask --allow Edit", cold: `--resume ${MAIN} --allowedTools=Edit` },
  { ours: "ask", cold: `--resume ${MAIN}` },
  { before: "cd ../c", ours: "ask --lean", cold: "--tools= --system-prompt=Be-brief" },
  { ours: "ask --once", cold: "" },
  { ours: "ask --chat plans", cold: `--resume ${CHAT}` },
  { ours: "ask", cold: `--resume ${MAIN}` },
  { before: "cd ../d", ours: "ask --chat plans", cold: `--resume ${CHAT}` },
  { ours: "cc-shell ask", cold: "" },
];

/**
 * The fake API would echo a long question, and %model has it answer in a word.
 * @param {number} index
 */
const wordsOf = (index) => `question ${index} ${index < UNCOUNTED ? "%model" : "ends"}`;

/** @type {Experiment} */
export async function promptCache(options) {
  const conditions = { ...options, logs: true };
  const cold = await playCold(conditions);
  const results = [];
  for (const shell of options.shells) {
    const ours = await playOurs(conditions, shell);
    results.push({
      measure: "Bytes that the prompt cache cannot serve, over a day",
      shell,
      measured: count(ours),
      against: `\`claude -p --resume\`: ${count(cold)}`,
      outcome: `${(ours / cold).toFixed(2)} ×`,
      target: "≤ 1 ×",
      met: ours <= cold,
    });
  }
  return results;
}

/**
 * @param {Conditions} conditions
 * @param {string} shell
 */
function playOurs(conditions, shell) {
  return inNewHome(conditions, shell, async ({ sandbox, openTab }) => {
    writeFileSync(sandbox.path("home/long"), LONG_TEXT);
    const tab = await openTab();
    for (const [index, { before, ours }] of SCENES.entries()) {
      if (before) await tab.run(before);
      if (index < UNCOUNTED) await tab.run(`${ours} ${wordsOf(index)}`);
      else await tab.ask(ours, wordsOf(index));
    }
    await tab.exit();
    return uncachedIn(sandbox);
  });
}

/** @param {Conditions} conditions */
function playCold(conditions) {
  return inLab(conditions, async ({ sandbox }) => {
    for (const folder of "abcd") mkdirSync(sandbox.path("home", folder));
    writeFileSync(sandbox.path("home/long"), LONG_TEXT);
    const claude = `claude -p --model=${STANDARD_MODEL} --allowedTools=${STANDARD_TOOLS}`;
    const lines = SCENES.map(({ before = ":", cold }, index) => `${before}; ${claude} "${wordsOf(index)}" ${cold}`);
    await sandbox.runScript(`cd ~/a; exec </dev/null\n${lines.join("\n")}`, { load: false });
    return uncachedIn(sandbox);
  });
}

/** @param {Sandbox} sandbox */
function uncachedIn(sandbox) {
  // The benchmark's own request, which warms the fake API up, has no system prompt.
  const bytes = uncachedBytes(sandbox.apiRequests().filter(({ system }) => system));
  if (bytes.length !== SCENES.length) throw new Error(`${SCENES.length} questions made ${bytes.length} requests`);
  return sum(bytes.slice(UNCOUNTED));
}
