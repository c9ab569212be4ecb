// A terminal that cc-shell cannot read, with a shell in it. The recorder's tests and its benchmark use it.
import { closeSync, constants, existsSync, mkdirSync, openSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import xterm from "@xterm/headless";
import { spawn } from "node-pty";
import { REPO, waitUntil } from "./sandbox.mjs";

export const RC_FILES = { zsh: ".zshrc", bash: ".bashrc", fish: ".config/fish/config.fish" };
const PROMPTS = {
  zsh: "PS1='[%?]> '; bindkey -e",
  bash: "PS1='[$?]> '",
  fish: 'function fish_prompt; echo -n "[$status]> "; end; set fish_greeting; set fish_autosuggestion_enabled 0',
};
const PROMPT = /\[(\d+)\]>$/;

export const dialectOf = (shell) => /zsh|bash|fish/.exec(shell.split("/").at(-1))[0];
export const programOf = (name) =>
  name.includes("/")
    ? name
    : process.env.PATH.split(":")
        .map((directory) => join(directory, name))
        .find(existsSync);
export const loadLine = (dialect) =>
  dialect === "fish" ? "cc-shell init fish | source" : `eval "$(cc-shell init ${dialect})"`;
export const recordLine = (dialect, mode = "auto") =>
  dialect === "fish" ? `set -g CC_SHELL_RECORD ${mode}` : `CC_SHELL_RECORD=${mode}`;
export const earlyLine = (dialect) => `source '${REPO}/shell/recorder.${dialect}' '${process.execPath}'`;

/** The prompt is "[STATUS]> ". Returns the file's path. */
export function writeRc(sandbox, dialect, ...lines) {
  const file = sandbox.path("home", RC_FILES[dialect]);
  mkdirSync(dirname(file), { recursive: true });
  // Without these, fish starts a job to read the manual pages, and zsh runs compinit.
  for (const folder of [".local/share", ".cache"])
    mkdirSync(sandbox.path("home", folder, "fish/generated_completions"), { recursive: true });
  writeFileSync(sandbox.path("home/.zshenv"), "unsetopt global_rcs\n");
  writeFileSync(file, `${[PROMPTS[dialect], ...lines].join("\n")}\n`);
  return file;
}

export function openPty(sandbox, [program, ...args], env = {}) {
  return spawn(programOf(program), args, { cols: 80, rows: 24, cwd: sandbox.cwd, env: { ...sandbox.env, ...env } });
}

/** `command` is a program and its arguments. */
export function openTab(sandbox, command, env) {
  const pty = openPty(sandbox, command, env);
  const screen = new xterm.Terminal({ cols: 80, rows: 24, scrollback: 5000, allowProposedApi: true });
  // node-pty would otherwise drop what is unread when the shell exits.
  const held = openSync(pty.ptsName, constants.O_RDWR | constants.O_NOCTTY);
  pty.onExit(() => closeSync(held));
  let written = "";
  pty.onData((text) => {
    written += text;
    screen.write(text);
  });
  // fish 4 waits for the answers to its queries.
  screen.onData((answer) => pty.write(answer));

  const tab = {
    pty,
    exited: new Promise((resolve) => pty.onExit(resolve)),
    written: () => written,
    press: (keys) => pty.write(keys),

    /** The scrollback and the screen, with wrapped rows joined. */
    text() {
      const { active } = screen.buffer;
      const rows = Array.from({ length: active.length }, (_, index) => active.getLine(index));
      const text = rows.map((row) => (row.isWrapped ? "" : "\n") + row.translateToString(true)).join("");
      return text.replace(/ +$/gm, "").trim();
    },

    shows: (pattern) =>
      waitUntil(() => pattern.exec(tab.text())).catch(() => {
        throw new Error(`${pattern} never showed in:\n${tab.text()}`);
      }),

    /** Resolves to the status. */
    prompt: async () => Number((await tab.shows(PROMPT))[1]),

    /** It waits for the echo, so that the old prompt is never taken for the next. */
    async enter(line) {
      await tab.prompt();
      tab.press(line);
      await waitUntil(() => !PROMPT.test(tab.text()));
      tab.press("\r");
    },

    /** Resolves to what stands between the line and the next prompt. */
    async run(line) {
      await tab.enter(line);
      await tab.prompt();
      const text = tab.text();
      const echo = text.lastIndexOf(`]> ${line}`);
      return text
        .slice(echo < 0 ? 0 : echo + line.length + 3)
        .replace(PROMPT, "")
        .trim();
    },

    resize(columns, rows, pixels) {
      screen.resize(columns, rows);
      pty.resize(columns, rows, pixels);
    },

    /** Hangs up, as closing the window does. */
    async close() {
      pty.destroy();
      await tab.exited;
    },
  };
  return tab;
}
