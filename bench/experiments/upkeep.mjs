import { appendFileSync, mkdirSync, utimesSync, writeFileSync } from "node:fs";
import { alternate } from "../../src/bench/alternate.ts";
import { Catalog } from "../../src/conversation/catalog.ts";
import { updateCopy } from "../../src/conversation/transcript-copy.ts";
import { inLab } from "../lab.mjs";
import { compare } from "../results.mjs";

/** @import { Experiment } from "../lab.mjs" */

/**
 * The helper's work on what is stored, at three sizes: the clean-up, and the copy of a chat after one more turn.
 * @type {Experiment}
 */
export function upkeep(options) {
  return inLab(options, async ({ sandbox }) => {
    const kinds = [
      { name: "Cleaning up among # old conversations", smallest: 500, prepare: oldConversations, atMost: 15 },
      { name: "Copying turn # of a named chat", smallest: 200, prepare: longChat, atMost: 2 },
    ];
    const results = [];
    for (const { name, smallest, prepare, atMost } of kinds) {
      const sizes = (options.quick ? [1, 10] : [1, 10, 100]).map((factor) => smallest * factor);
      const work = new Map(sizes.map((size) => [String(size), prepare(sandbox.path(`work/${size}`), size)]));
      const times = await alternate([...work.keys()], options.samples(5), async (size) => {
        const began = performance.now();
        await work.get(size)?.();
        return performance.now() - began;
      });
      for (const size of sizes.slice(1)) {
        const measure = name.replace("#", String(size));
        const tenth = String(size / 10);
        results.push(compare({ measure, times: times.get(String(size)), against: [tenth, times.get(tenth)], atMost }));
      }
    }
    return results;
  });
}

/** @typedef {(root: string, size: number) => () => unknown} Preparation */

/**
 * Each still has its transcript, ten to a project, so every run finds the same.
 * @type {Preparation}
 */
function oldConversations(root, size) {
  for (let number = 0; number < size; number++) {
    const [ours, project] = [`${root}/conversations/${number}`, `${root}/claude/projects/${Math.floor(number / 10)}`];
    for (const directory of [ours, project]) mkdirSync(directory, { recursive: true });
    writeFileSync(`${ours}/record.json`, JSON.stringify({ version: 1, id: `id-${number}` }));
    writeFileSync(`${project}/id-${number}.jsonl`, "");
    utimesSync(ours, 0, 0);
  }
  return () => new Catalog(root).prune([`${root}/claude`]);
}

/** @type {Preparation} */
function longChat(root, size) {
  const turn = () => `${JSON.stringify({ type: "user", text: "x".repeat(1850), uuid: crypto.randomUUID() })}\n`;
  mkdirSync(root, { recursive: true });
  writeFileSync(`${root}/transcript`, Array.from({ length: size }, turn).join(""));
  updateCopy(`${root}/copy`, [`${root}/transcript`]);
  return () => {
    appendFileSync(`${root}/transcript`, turn());
    updateCopy(`${root}/copy`, [`${root}/transcript`]);
  };
}
