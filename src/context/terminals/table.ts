import { RECORDER_TITLE, REFUSAL_VARIABLE } from "../../protocol/recording.ts";
import { Failure } from "../../system/failure.ts";
import type { ShellProcess } from "../shell-process.ts";
import type { Terminal } from "./terminal.ts";

export const RECORDER_NAME = "cc-shell's recorder";

/** A row's code is loaded when it is used, since the recorder looks here as each tab opens. */
const TERMINALS: Terminal[] = [
  {
    name: RECORDER_NAME,
    host: RegExp(`^${RECORDER_TITLE}`),
    load: () => import("./recorder.ts"),
  },
  {
    name: "tmux",
    host: /tmux/,
    load: () => import("./tmux.ts"),
  },
  {
    name: "screen",
    host: /^screen\b/i,
    load: () => import("./screen.ts"),
  },
  {
    name: "zellij",
    host: /zellij/,
    load: () => import("./zellij.ts"),
  },
  {
    name: "kitty",
    host: /kitty/,
    switchedOnBy: "KITTY_LISTEN_ON",
    load: () => import("./kitty.ts"),
  },
  {
    name: "WezTerm",
    host: /wezterm/,
    load: () => import("./wezterm.ts"),
  },
  {
    name: "iTerm2",
    host: /^iTerm/,
    load: () => import("./iterm2.ts"),
  },
  {
    name: "Terminal.app",
    host: /^Terminal$/,
    load: () => import("./terminal-app.ts"),
  },
];

export function terminalOf({ host }: Pick<ShellProcess, "host">, variables: NodeJS.ProcessEnv = {}): Terminal {
  const terminal = rowFor(host);
  if (terminal) return terminal;
  const refusal = variables[REFUSAL_VARIABLE];
  const advice = refusal ? `, and there is no recorder: ${refusal}` : "; `cc-shell setup` adds a recorder for it";
  throw new Failure(`this terminal${host && ` (${host})`} cannot be read${advice}`);
}

/** As far as can be told without reading it, which on a Mac would bring up a dialog. */
export function readableTerminal(
  { host }: Pick<ShellProcess, "host">,
  variables: NodeJS.ProcessEnv,
): Terminal | undefined {
  const terminal = rowFor(host);
  return terminal?.switchedOnBy && !variables[terminal.switchedOnBy] ? undefined : terminal;
}

function rowFor(host: string): Terminal | undefined {
  return TERMINALS.find((candidate) => candidate.host.test(host));
}
