import { mkdirSync, writeFileSync } from "node:fs";
import { execa } from "execa";
import { waitUntil } from "../test/support/sandbox.mjs";
import { expectAnswer } from "./check.mjs";
import { inLab } from "./lab.mjs";
import { openTerminal } from "./terminal.mjs";
import { PROMPT, typeInto } from "./typist.mjs";

/** @import { Terminal } from "./terminal.mjs" */

/**
 * @typedef {object} Home
 * @property {import("../test/support/sandbox.mjs").Sandbox} sandbox
 * @property {Terminal[]} terminals
 * @property {() => Promise<import("./typist.mjs").Tab>} openTab
 * @property {(program: string, args: string[], expected: string) => Promise<Alone>} timeAlone Waits until nothing
 *   else runs in this HOME.
 */

/** @typedef {{ answered: number, exited: number }} Alone */

/** Tabs and programs start in the first. */
const FOLDERS = /** @type {const} */ (["a", "b", "c", "d"]);
const PROGRAM_DEADLINE_MS = 60_000;

/**
 * Runs `experiment(home)` as a new user, whose rc file sets a prompt and loads cc-shell. Closes the tabs afterwards.
 * @template T
 * @param {import("./lab.mjs").Conditions} conditions
 * @param {string} shell
 * @param {(home: Home) => Promise<T>} experiment
 */
export function inNewHome(conditions, shell, experiment) {
  const { signal } = conditions;
  return inLab(conditions, async ({ sandbox }) => {
    for (const folder of FOLDERS) mkdirSync(sandbox.path("home", folder));
    writeFileSync(sandbox.path("home", `.${shell}rc`), `PS1='${PROMPT}'\neval "$(cc-shell init ${shell})"\n`);
    mkdirSync(sandbox.path("home/.config/fish"), { recursive: true });
    const fishPrompt = `function fish_prompt; printf '${PROMPT}'; end; set fish_greeting`;
    writeFileSync(sandbox.path("home/.config/fish/config.fish"), `${fishPrompt}\ncc-shell init fish | source\n`);
    await warmUpApi(sandbox.env.ANTHROPIC_BASE_URL);
    const directory = sandbox.path("home", FOLDERS[0]);
    const nothingRuns = () => waitUntil(() => sandbox.processes().length === 0);
    /** @type {Terminal[]} */
    const terminals = [];
    try {
      return await experiment({
        sandbox,
        terminals,

        openTab() {
          const terminal = openTerminal(sandbox, { shell, directory, signal });
          terminals.push(terminal);
          return typeInto(terminal, signal);
        },

        async timeAlone(program, args, expected) {
          await nothingRuns();
          const began = performance.now();
          const running = execa(program, args, {
            cwd: directory,
            env: sandbox.env,
            extendEnv: false,
            stdin: "ignore",
            detached: true,
            cancelSignal: signal,
            timeout: PROGRAM_DEADLINE_MS,
          });
          let answered = NaN;
          running.stdout.on("data", (data) => void (/\S/.test(`${data}`) && (answered = performance.now() - began)));
          expectAnswer(program, (await running).stdout, expected);
          return { answered, exited: performance.now() - began };
        },
      });
    } finally {
      await Promise.all(terminals.map((terminal) => terminal.close()));
      // Ten claudes can take longer to end than the sandbox allows. It names whatever is left after this.
      await nothingRuns().catch(() => {});
    }
  });
}

/**
 * A new fake API is slow to give its first answer, which would count against the first scene alone.
 * @param {string | undefined} url
 */
async function warmUpApi(url) {
  if (!url) return;
  const body = JSON.stringify({ model: "any", stream: true, messages: [{ role: "user", content: "hi" }] });
  await (await fetch(`${url}/v1/messages`, { method: "POST", body })).text();
}
