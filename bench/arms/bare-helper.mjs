// A helper that decides nothing: it passes the shell's words to claude and the answer back, and makes only the system
// calls that our promises demand. What `ask` adds to the floor with this one is beyond the reach of any safe helper.
// The waiter runs it in place of ours. BENCH_CLAUDE_ARGUMENTS is a JSON array.
import {
  appendFileSync,
  closeSync,
  openSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  unlinkSync,
  writeSync,
} from "node:fs";
import { createInterface } from "node:readline";
import { startClaude } from "./bare-claude.mjs";

/** The different paths of settings, instructions and keys that a question looks at in an empty home, as strace counts. */
const LOOKED_AT = Array.from({ length: 60 }, (_, index) => `${process.env.HOME}/missing-${index}`);
const directory = process.argv[2] ?? "";
// The guard of the start polls until this is gone.
rmSync(`${directory}/pid`);
const claude = await startClaude(JSON.parse(process.env.BENCH_CLAUDE_ARGUMENTS ?? "[]"));

process.on("SIGTERM", () => {});
for await (const line of createInterface({ input: process.stdin })) {
  if (line === "close") break;
  const number = /ask (\d+)/.exec(line)?.[1];
  if (number) await serve(`${directory}/${number}`);
}
claude.end();

/** @param {string} channel */
async function serve(channel) {
  const down = openSync(`${channel}.down`, "w");
  writeSync(down, "\n\n");
  const request = readFileSync(`${channel}.request`, "utf8");
  /** @param {string} key */
  const field = (key) => RegExp(`\0${key}=([^\0]*)`).exec(request)?.[1];
  const data = field("stdin") === "data" ? `<stdin>\n${readFileSync(`/proc/${field("pid")}/fd/0`)}</stdin>\n` : "";
  const words = field("word");
  for (const path of LOOKED_AT) statSync(path, { throwIfNoEntry: false });
  symlinkSync("holder", `${channel}.lock`);
  const answered = words ? claude.ask(data + words) : "ready";
  rmSync(`${channel}.request`);
  const answer = await answered;
  appendFileSync(`${directory}/turns`, `${answer}\n`);
  unlinkSync(`${channel}.lock`);
  writeSync(down, `l ${Buffer.byteLength(answer)}\n${answer}`);
  closeSync(down);
}
