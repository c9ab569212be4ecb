import { ask } from "../client/ask.ts";
import { serveShell } from "../client/for-shell.ts";
import type { HeadStart } from "../client/head-start.ts";
import { lendTerminal } from "../client/lend-terminal.ts";
import { closeResident } from "../client/close-resident.ts";
import { leaveTerminalModesAtExit } from "../system/terminal-modes.ts";
import { exitWithError } from "./fail.ts";

const MODES: Record<string, (args: string[], ahead?: HeadStart) => Promise<unknown>> = {
  shell: serveShell,
  prompt: lendTerminal,
  close: closeResident,
};

export function runClient(mode: string, args: string[], ahead?: HeadStart): void {
  leaveTerminalModesAtExit();
  (MODES[mode] ?? ask)(args, ahead).catch(exitWithError);
}
