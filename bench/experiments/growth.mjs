// The question after a cd, which a new claude answers, where that claude has much to read.
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { mkdirSync, writeFileSync } from "node:fs";
import { alternate } from "../../src/bench/alternate.ts";
import { STANDARD_MODEL } from "../../src/claude/launch.ts";
import { folderFor } from "../../src/claude/transcript.ts";
import { inNewHome } from "../home.mjs";
import { compare, count } from "../results.mjs";

/** @import { Sandbox } from "../../test/support/sandbox.mjs" */
/** @import { Experiment } from "../lab.mjs" */

const SIZES = [
  { turns: 1, files: 0 },
  { turns: 100, files: 0 },
  { turns: 1000, files: 0 },
  { turns: 1, files: 50_000 },
];
const AT_MOST = 0.75;

/** @type {Experiment} */
export async function afterCd(options) {
  const results = [];
  for (const { turns, files } of options.quick ? SIZES.slice(0, 2) : SIZES) {
    for (const shell of options.shells) {
      const measured = await inNewHome(options, shell, async ({ sandbox, openTab, timeAlone }) => {
        if (files > 0) makeRepository(sandbox.path("home"), files);
        const id = writeConversation(sandbox, turns);
        const tab = await openTab();
        await tab.ask(`ask /resume ${id.slice(0, 8)}; ask`, "where were we");
        const times = [];
        while (times.length < options.samples(5)) {
          await tab.run(`cd ../${times.length % 2 ? "c" : "b"}`);
          times.push(await tab.ask("ask", `and here number ${times.length}`));
        }
        await tab.exit();
        const args = ["-p", "hi", "--model", STANDARD_MODEL, "--resume", id];
        const cold = await alternate(["cold"], options.samples(3), () => timeAlone("claude", args, "echo: hi"));
        return { times, cold: cold.get("cold")?.map(({ exited }) => exited) };
      });
      const measure = `After \`cd\`, ${files > 0 ? `in a repository of ${count(files)} files` : `at turn ${count(turns)}`}`;
      results.push(
        compare({
          measure,
          shell,
          times: measured.times,
          against: ["`claude -p --resume`", measured.cold],
          atMost: AT_MOST,
        }),
      );
    }
  }
  return results;
}

/**
 * As one of claude's own, with answers of 1 KB. Returns its id.
 * @param {Sandbox} sandbox
 * @param {number} turns
 */
function writeConversation(sandbox, turns) {
  const cwd = sandbox.path("home/a");
  const sessionId = randomUUID();
  const uuids = Array.from({ length: turns * 2 }, () => randomUUID());
  const lines = uuids.map((uuid, index) => {
    const type = index % 2 ? "assistant" : "user";
    const content = [{ type: "text", text: `${type} ${index} `.repeat(index % 2 ? 70 : 5) }];
    const message = { id: uuid, role: type, content };
    const timestamp = new Date().toISOString();
    return JSON.stringify({ parentUuid: uuids[index - 1] ?? null, type, message, uuid, timestamp, cwd, sessionId });
  });
  const folder = folderFor(cwd, sandbox.path("home/.claude"));
  mkdirSync(folder, { recursive: true });
  writeFileSync(`${folder}/${sessionId}.jsonl`, `${lines.join("\n")}\n`);
  return sessionId;
}

/**
 * @param {string} root
 * @param {number} files
 */
function makeRepository(root, files) {
  for (let index = 0; index < files; index++) {
    const folder = `${root}/${"abc"[index % 3]}/${Math.floor(index / 300)}`;
    mkdirSync(folder, { recursive: true });
    writeFileSync(`${folder}/${index}.txt`, "text\n");
  }
  const identity = ["-c", "user.name=bench", "-c", "user.email=bench@localhost"];
  for (const args of [["init"], ["add", "a", "b", "c"], ["commit", "-m", "Add files"]])
    execFileSync("git", [...identity, ...args], { cwd: root, env: { PATH: process.env.PATH }, stdio: "ignore" });
}
