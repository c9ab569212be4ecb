// The steps in which claude is at work: steering it, and taking its work back.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { isDeepStrictEqual } from "node:util";
import { DIRTY_REPOSITORY, runIn, treeAt } from "../support/repository.mjs";
import { waitUntil } from "../support/sandbox.mjs";

/** The words that have claude run `script`, and then wait at a gate. */
function gatedCommand({ sandbox, ledger }, script) {
  const { tag } = ledger.next();
  const gate = sandbox.path(`gate-${ledger.asked}`);
  const command = `${script}; touch ${gate}.waiting; until [ -e ${gate} ]; do sleep 0.02; done`;
  return {
    tag,
    words: `--allow Bash '${tag} %tool Bash ${JSON.stringify({ command })}'`,
    reached: () => waitUntil(() => existsSync(`${gate}.waiting`), 60_000),
    open: () => writeFileSync(gate, ""),
  };
}

/** The soak's shell has no terminal, so this plays the client that holds the keyboard. `kill` comes before claude has the line. */
export async function steer(run, kill) {
  const { shell, sandbox, ledger } = run;
  const { tag, words, reached, open } = gatedCommand(run, "true");
  const answer = `answer-${ledger.asked}.`;
  const file = sandbox.path("request");
  const { stdout: path } = await shell.run(
    `(__cc_out=1 __cc_err=1; printf 'interactive=1\\0'; __cc_request ask ${words}) >${file}; printf %s "$CC_SHELL_SOCKET"`,
  );
  const socket = connect(path).on("error", () => {});
  const send = (message) => socket.write(`${JSON.stringify({ id: 1, ...message })}\n`);
  send({ raw: readFileSync(file, "base64"), pid: process.pid });
  const outcome = { status: 1, stdout: "" };
  let isEntered = false;
  for await (const line of createInterface({ input: socket })) {
    const { type, held, text, outcome: end } = JSON.parse(line);
    if (type === "keyboard")
      for (const keys of held ? ["", `%say "\\u0061${answer.slice(1)}"\r`] : [null]) send({ keys });
    if (!isEntered && type === "stderr" && text.includes("next for claude")) {
      isEntered = true;
      await reached();
      await (kill ?? open)();
    }
    if (type !== "done") continue;
    Object.assign(outcome, { status: end.status, stdout: end.reply && `${end.reply}\n` });
    break;
  }
  socket.destroy();
  open();
  // A prompt's hook would put this on the command line.
  const unsent = join(dirname(path), "unsent");
  if (readFileSync(unsent, "utf8").includes(answer.slice(1)) !== Boolean(kill))
    ledger.wrong.push(`the unsent line of ${tag}`);
  writeFileSync(unsent, "");
  if (kill) ledger.expect(outcome, 1, "");
  else ledger.expectAnswer({ tag, answer }, outcome);
}

/** `kill` comes while the command runs, after it has changed the files. */
export async function rewind(run, kill) {
  const { shell, sandbox, ledger } = run;
  const repository = { cwd: sandbox.path("work/repository"), env: sandbox.env };
  if (mkdirSync(repository.cwd, { recursive: true })) runIn(repository, DIRTY_REPOSITORY);
  runIn(repository, `echo ${ledger.asked} >>edited`);
  const files = () => treeAt(repository.cwd, { withGit: false });
  const dirty = files();
  const { words, reached, open } = gatedCommand(run, "echo x | tee -a kept edited made; rm untracked");
  const [asked] = await Promise.all([
    shell.run(`cd ${repository.cwd}; ask ${words} >/dev/null`),
    reached().then(kill ?? open),
  ]);
  open();
  ledger.expect(asked, kill ? 1 : 0, "");
  ledger.expect(await shell.run("ask /diff | git apply --check --reverse && ask /rewind"), 0, "");
  if (!isDeepStrictEqual(files(), dirty)) ledger.wrong.push(`a rewind left ${JSON.stringify(files())}`);
}
