// The client. It starts for each question that does not take a shell's fast path, so it is one small CommonJS file.
// Usage: client.cjs ask ARGUMENT... | shell DIRECTORY ROUTE [REQUEST_FD] | prompt DIRECTORY TICKET | close DIRECTORY
import { ask } from "../client/ask.ts";
import { serveShell } from "../client/for-shell.ts";
import { lendTerminal } from "../client/lend-terminal.ts";
import { closeResident } from "../client/resident.ts";
import { exitWithError } from "./fail.ts";

const MODES: Record<string, (args: string[]) => Promise<unknown>> = {
  shell: serveShell,
  prompt: lendTerminal,
  close: closeResident,
};

const [mode = "", ...args] = process.argv.slice(2);
(MODES[mode] ?? ask)(args).catch(exitWithError);
