import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { alternate } from "../../src/bench/alternate.ts";
import { folderFor } from "../../src/claude/transcript.ts";
import { Store, UNNAMED } from "../../src/conversation/store.ts";
import { NO_USAGE } from "../../src/claude/events.ts";
import { inLab } from "../lab.mjs";
import { compare, count } from "../results.mjs";

/** @import { Experiment } from "../lab.mjs" */
/** @import { Sandbox } from "../../test/support/sandbox.mjs" */

/** What claude 2.1.358 writes into a transcript beside the first question and its answer. */
const PROMPT_BYTES = 140_000;

/**
 * `/chats` among many conversations, against grep on their transcripts. The word is in the oldest alone.
 * @type {Experiment}
 */
export function searchChats(options) {
  return inLab(options, async (lab) => {
    const total = options.quick ? 200 : 5000;
    for (let number = 0; number < total; number++) plant(lab.sandbox, number === 0 ? "needle" : `question ${number}`);
    const arm = await lab.open(options.shells[0] ?? "zsh");
    await arm.ask("open");
    /** @type {Record<string, () => Promise<number>>} */
    const arms = {
      list: () => arm.time("chats", "", (text) => text.includes(`question ${total - 1}`)),
      search: () => arm.time("chats", "needle", (text) => text.includes("> needle")),
      grep: () => arm.time("grep", "needle", (text) => text.trim().split("\n").length === 1),
    };
    const sample = (/** @type {string} */ name) => arms[name]?.() ?? Promise.reject(new Error(name));
    const first = await sample("search");
    const times = await alternate(Object.keys(arms), options.samples(7), sample);
    const measures = {
      "`/chats`": times.get("list"),
      "`/chats WORD`": times.get("search"),
      "The first search": [first],
    };
    return Object.entries(measures).map(([name, ours]) =>
      compare({ measure: `${name}, among ${count(total)}`, times: ours, against: ["`grep -rli`", times.get("grep")] }),
    );
  });
}

/**
 * Three turns, each with an answer of 1 KB.
 * @param {Sandbox} sandbox
 * @param {string} question
 */
function plant({ env, cwd }, question) {
  const [id, home] = [randomUUID(), join(env.HOME ?? "", ".claude")];
  const entries = Array.from({ length: 6 }, (_, index) => {
    const type = index % 2 ? "assistant" : "user";
    const content = [{ type: "text", text: index % 2 ? "some words of an answer\n".repeat(42) : question }];
    return { parentUuid: index ? `${index - 1}` : null, type, message: { role: type, content }, uuid: `${index}`, cwd };
  });
  const lines = [{ type: "api-request-shape", prompt: "x".repeat(PROMPT_BYTES) }, ...entries];
  mkdirSync(folderFor(cwd, home), { recursive: true });
  writeFileSync(join(folderFor(cwd, home), `${id}.jsonl`), lines.map((line) => `${JSON.stringify(line)}\n`).join(""));
  const store = new Store(join(env.HOME ?? "", ".local/state/cc-shell", UNNAMED, randomUUID()));
  store.update({ id, cwd, home });
  store.addSpending({ outcome: "answered", cost_usd: 0, usage: NO_USAGE });
}
