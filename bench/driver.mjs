import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { sendSignal } from "../src/system/processes.ts";
import { settlesWithin, unlessAborted } from "../src/system/waiting.ts";

/**
 * @typedef {object} Driver
 * @property {Promise<unknown>} [ready]
 * @property {(position: string, question?: string) => Promise<{ ms: number, text: string }>} ask
 * @property {() => Promise<void>} close
 */

const ANSWER_DEADLINE_MS = 600_000;
const EXIT_DEADLINE_MS = 5000;

/**
 * Drives one of the programs in arms/, which keep their own time. It prints "ready", and for each line
 * "POSITION<tab>QUESTION" it writes the answer to $BENCH_ANSWER and prints "STATUS BEGAN ENDED", in seconds.
 * One with no clock prints only the status, and is timed from here.
 * @param {import("../test/support/sandbox.mjs").Sandbox} sandbox
 * @param {[string, ...string[]]} command
 * @param {{ env: Record<string, string>, signal: AbortSignal }} options
 * @returns {Driver}
 */
export function startDriver(sandbox, [program, ...args], { env, signal }) {
  const answerPath = sandbox.path(`answer-${crypto.randomUUID()}`);
  const child = sandbox.spawn(program, args, {
    env: { ...env, BENCH_ANSWER: answerPath, BENCH_INPUT: sandbox.path("input") },
  });
  const exited = once(child, "exit");
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  let stderr = "";
  let busy = true;
  child.stderr.setEncoding("utf8").on("data", (text) => (stderr += text));
  child.stdin.on("error", () => {});
  /** @param {string} what */
  const failure = (what) => new Error(`${args.find((arg) => arg.includes("/arms/"))} ${what}\n${stderr}`.trim());

  async function nextLine() {
    const next = unlessAborted(lines.next(), signal);
    if (!(await settlesWithin(next, ANSWER_DEADLINE_MS))) throw failure("gave no answer");
    const { value, done } = await next;
    if (done) throw failure("ended early");
    busy = false;
    return value;
  }

  return {
    ready: nextLine(),

    async ask(position, question = "") {
      busy = true;
      const sent = performance.now();
      child.stdin.write(`${position}\t${question}\n`);
      const [status, began = NaN, ended = NaN] = (await nextLine()).split(" ").map(Number);
      const ms = Number.isNaN(began) ? performance.now() - sent : (ended - began) * 1000;
      if (status !== 0) throw failure(`gave status ${status} for: ${position} ${question}`);
      return { ms, text: readFileSync(answerPath, "utf8") };
    },

    async close() {
      child.stdin.end();
      if (child.pid === undefined) return;
      if (busy) sendSignal(-child.pid, "SIGTERM");
      if (!(await settlesWithin(exited, EXIT_DEADLINE_MS))) sendSignal(-child.pid, "SIGKILL");
    },
  };
}
