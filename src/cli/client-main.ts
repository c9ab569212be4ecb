// The client. It starts for each question that does not take a shell's fast path, so it is one small CommonJS file.
// Usage: client.cjs ask ARGUMENT... | shell DIRECTORY ROUTE | prompt DIRECTORY TICKET
import { ask } from "../client/ask.ts";
import { serveShell } from "../client/for-shell.ts";
import { lendTerminal } from "../client/lend-terminal.ts";
import { exitWithError } from "./fail.ts";

const [mode, ...args] = process.argv.slice(2);
const run = mode === "shell" ? serveShell : mode === "prompt" ? lendTerminal : ask;
run(args).catch(exitWithError);
