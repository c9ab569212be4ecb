import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { alternate } from "../../src/bench/alternate.ts";
import { inLab } from "../lab.mjs";
import { compare, count } from "../results.mjs";

/** @import { Experiment, Lab } from "../lab.mjs" */
/** @import { Sandbox } from "../../test/support/sandbox.mjs" */

const FOLDERS = 2500;
const FILES_IN_EACH = 20;

/**
 * What snapshots add to a turn with one tool, in a large repository. The same turn runs beside it in a directory that
 * is no repository.
 * @type {Experiment}
 */
export function snapshots(options) {
  return inLab(options, (large) =>
    inLab(options, async (plain) => {
      await fillRepository(large.sandbox);
      const [shell = "zsh"] = options.shells;
      const arms = { large: await openAllowing(large, shell), plain: await openAllowing(plain, shell) };
      let turn = 0;
      /** @type {[string, (cwd: string) => string, boolean?][]} */
      const kinds = [
        ["A conversation's first command", () => bash("true"), true],
        ["A command that changes nothing", () => bash("true")],
        ["A command that changes a file", () => bash(`echo ${++turn} >>changed`)],
        ["An edit", (cwd) => `%tool Write ${JSON.stringify({ file_path: `${cwd}/new-${++turn}`, content: "x" })}`],
        ["A read", (cwd) => `%tool Read ${JSON.stringify({ file_path: `${cwd}/changed`, offset: ++turn })}`],
      ];
      const results = [];
      for (const [measure, question, isFirst] of kinds) {
        const times = await alternate(
          /** @type {const} */ (["large", "plain"]),
          options.samples(isFirst ? 5 : 15),
          async (name) => {
            const arm = arms[name];
            for (const words of isFirst ? ["/new", "hello"] : []) await arm.ask("plain", words);
            return arm.time("plain", question({ large, plain }[name].sandbox.cwd), (text) =>
              text.startsWith("tool ran"),
            );
          },
        );
        results.push(
          compare({
            measure: `${measure}, among ${count(FOLDERS * FILES_IN_EACH)} files`,
            shell,
            times: times.get("large"),
            against: ["in no repository", times.get("plain")],
          }),
        );
      }
      return results;
    }),
  );
}

/** @param {string} command */
const bash = (command) => `%tool Bash ${JSON.stringify({ command })}`;

/** @param {Sandbox} sandbox */
async function fillRepository(sandbox) {
  for (let folder = 0; folder < FOLDERS; folder++) {
    const path = `${sandbox.cwd}/${folder % 50}/${folder}`;
    mkdirSync(path, { recursive: true });
    for (let file = 0; file < FILES_IN_EACH; file++)
      writeFileSync(`${path}/${file}.ts`, `${folder} ${file}\n`.repeat(100));
  }
  // git reads again every file that was written in the same second as its index.
  await sleep(1100);
  const commit = "git -c user.name=a -c user.email=a@b -c gc.auto=0 commit -qm first";
  execFileSync("sh", ["-ec", `git init -q .; git add .; ${commit}; git repack -adq`], {
    cwd: sandbox.cwd,
    env: sandbox.env,
  });
}

/**
 * @param {Lab} lab
 * @param {string} shell
 */
function openAllowing({ sandbox, openWarm }, shell) {
  mkdirSync(sandbox.path("home/.claude"), { recursive: true });
  writeFileSync(
    sandbox.path("home/.claude/settings.json"),
    JSON.stringify({ permissions: { allow: ["Bash", "Write"] } }),
  );
  return openWarm(shell);
}
