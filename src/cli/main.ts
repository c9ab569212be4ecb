// The cc-shell command. The launcher has quicker ways for `ask` and a plain `init`.
import { codeOf } from "../system/failure.ts";
import { leaveTerminalModesAtExit } from "../system/terminal-modes.ts";
import { exitWithError } from "./fail.ts";

const [command, ...args] = process.argv.slice(2);

async function main(): Promise<void> {
  if (command === "ask") await (await import("../client/ask.ts")).ask(args);
  else {
    process.stdout.on("error", (error) => process.exit(codeOf(error) === "EPIPE" ? 141 : 1));
    await (await import("./commands.ts")).runCommandLine(process.argv.slice(2));
  }
}

leaveTerminalModesAtExit();
main().catch(exitWithError);
