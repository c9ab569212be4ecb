// A real shell, with no snippet of ours, in a real multiplexer of the sandbox's own.
import { existsSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { onTestFinished } from "vitest";
import { readScrollback } from "../../src/context/output.ts";
import { environmentOf } from "../../src/protocol/environment.ts";
import { sendSignal } from "../../src/system/processes.ts";
import { NEVER } from "../../src/system/waiting.ts";
import { createSandbox, waitUntil } from "../support/sandbox.mjs";

// `ask` notes what a snippet would send, and then waits for Enter, as if for an answer.
const ASK = `ask() { { echo $$; echo $COLUMNS; env; } >~/asking; mv ~/asking ~/asked; read -r; echo "[0]> answer"; echo more; }`;
const RC = {
  zsh: `PS1='[%?]> '; RPS1='%*'; bindkey -e; zle-line-init() { echo >>~/prompts }; zle -N zle-line-init`,
  bash: `PS1='[$?]> '; PROMPT_COMMAND='echo >>~/prompts'`,
};

/** Every multiplexer is drawn in a tmux, which stands for the emulator, and whose variables it inherits. */
export async function openPane(multiplexer, shell, rc = "") {
  const sandbox = await createSandbox({ shell });
  const home = (name) => sandbox.path("home", name);
  for (const name of ["tmux", "screen", "zellij"]) {
    const path = process.env[`TEST_${name.toUpperCase()}`] || onPath(name);
    if (path) symlinkSync(path, sandbox.path("bin", name));
  }
  Object.assign(sandbox.env, { SCREENDIR: home("screens"), ZELLIJ_SOCKET_DIR: home("z"), TMPDIR: sandbox.env.HOME });
  writeFileSync(home(`.${shell}rc`), `${RC[shell]}\n${ASK}\n${rc}\n`);
  writeFileSync(home(".zshenv"), "unsetopt global_rcs\n");
  writeFileSync(home("prompts"), "");
  writeFileSync(home("tmux.conf"), "set -g status off\nset -g history-limit 500\nset -g escape-time 0\n");
  writeFileSync(home(".screenrc"), "startup_message off\ndefscrollback 500\n");
  writeFileSync(home("zellij.kdl"), ZELLIJ_CONFIG);
  writeFileSync(home("layout.kdl"), "layout { pane; }\n");

  const tmux = async (...args) => (await sandbox.run("tmux", ["-u", "-S", home("tmux"), ...args])).stdout;
  onTestFinished(async () => {
    // screen and zellij outlive their terminal.
    for (const pid of sandbox.processes()) sendSignal(pid, "SIGKILL");
    await sandbox.close();
  });
  const command = {
    tmux: ["env", shell],
    screen: ["screen", "-U", shell],
    zellij: ["zellij", "--config", home("zellij.kdl"), "--layout", home("layout.kdl")],
  }[multiplexer];

  const prompts = () => readFileSync(home("prompts")).length;
  async function untilPrompt(action) {
    const before = prompts();
    await action();
    await waitUntil(() => prompts() > before);
    // bash draws the prompt after its hook, and keys that came sooner would be echoed before it.
    await waitUntil(async () => /(\]>|❯)( +[\d:]+)?$/.test(await shown()));
  }
  const shown = async () => (await tmux("capture-pane", "-p")).trimEnd();
  const type = (line) => tmux("send-keys", "-l", "--", line, ";", "send-keys", "Enter");
  await untilPrompt(() => tmux("-f", home("tmux.conf"), "new-session", "-d", "-x", "60", "-y", "20", ...command));

  return {
    sandbox,
    tmux,
    untilPrompt,
    shown,
    run: (line) => untilPrompt(() => type(line)),

    /** Enters the question, and gives the means to read from its shell, and to end it. */
    async ask(question = "ask why") {
      rmSync(home("asked"), { force: true });
      await type(question);
      await waitUntil(() => existsSync(home("asked")));
      await waitUntil(async () => (await shown()).includes(question));
      const [pid, columns, ...exported] = readFileSync(home("asked"), "utf8").split("\n");
      const variables = Object.fromEntries(exported.map((row) => row.split(/=(.*)/, 2)));
      const known = { shellPid: Number(pid), columns: Number(columns), env: environmentOf(variables), signal: NEVER };
      return {
        variables,
        pid: known.shellPid,
        read: async (line, more = {}) =>
          (await readScrollback({ prompt: "[0]> ", afterPrivate: true, ...known, ...more }))({
            line,
            since: [question],
            ...more,
          }),
        end: () => untilPrompt(() => tmux("send-keys", "Enter")),
      };
    },
  };
}

const ZELLIJ_CONFIG = `
pane_frames false
show_startup_tips false
show_release_notes false
session_serialization false
scroll_buffer_size 500
`;

const onPath = (name) =>
  process.env.PATH.split(":")
    .map((directory) => `${directory}/${name}`)
    .find(existsSync);
