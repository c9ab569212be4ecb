import { Failure } from "../../system/failure.ts";
import type { ShellProcess } from "../shell-process.ts";
import { iterm2 } from "./iterm2.ts";
import { kitty } from "./kitty.ts";
import { recorder } from "./recorder.ts";
import { screen } from "./screen.ts";
import { terminalApp } from "./terminal-app.ts";
import type { Terminal } from "./terminal.ts";
import { tmux } from "./tmux.ts";
import { wezterm } from "./wezterm.ts";
import { zellij } from "./zellij.ts";

export const SETUP_ADVICE = "`cc-shell setup` adds a recorder for it";

const TERMINALS = [recorder, tmux, screen, zellij, kitty, wezterm, iterm2, terminalApp];

export function terminalOf({ host }: Pick<ShellProcess, "host">): Terminal {
  const terminal = rowFor(host);
  if (terminal) return terminal;
  throw new Failure(`this terminal${host && ` (${host})`} cannot be read; ${SETUP_ADVICE}`);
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
