// The client. It starts for each question that does not take a shell's fast path, so nearly all of it comes from bytecode.
// Usage: client.cjs ask ARGUMENT... | shell DIRECTORY ROUTE [REQUEST_FD] | prompt DIRECTORY TICKET | close DIRECTORY
import { type HeadStart, sendAhead } from "../client/head-start.ts";
import { REQUEST_FD } from "../protocol/messages.ts";
import type * as Modes from "./client-modes.ts";
import { loadPart } from "./load-core.ts";

const [mode = "", ...args] = process.argv.slice(2);
const [directory = "", route, fd = REQUEST_FD] = args;

function run(ahead?: HeadStart): void {
  (loadPart("client-core", "src/cli/client-modes.ts") as typeof Modes).runClient(mode, args, ahead);
}

if (mode === "shell" && route === "resident") void sendAhead(directory, Number(fd)).then(run);
else run();
