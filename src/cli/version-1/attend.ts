import { exitAs } from "../../client/drive.ts";
import { answerForShell } from "../../client/for-shell.ts";
import { lendTerminal } from "../../client/lend-terminal.ts";
import type { ShellRequest } from "../../protocol/shell-request.ts";

/** The oldest snippets run `cli.js attend DIRECTORY TICKET` for a prompt, and for the REPL or /open too. */
export async function attend(args: string[]): Promise<void> {
  const request = (await lendTerminal(args)) as ShellRequest;
  exitAs(await answerForShell(request, args[0] ?? "", "client"));
}
