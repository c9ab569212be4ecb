import { NEVER } from "../system/waiting.ts";
import { messageOf, Failure } from "../system/failure.ts";
import { inspectShell } from "./shell-process.ts";
import { runner } from "./terminals/programs.ts";
import { terminalOf } from "./terminals/table.ts";

/** Long enough to answer the dialog in which macOS asks for consent to automation. */
const PATIENCE_MS = 30_000;

/** Reads the terminal that this process runs in, and resolves to its name. The text is thrown away. */
export async function checkTerminal(variables: Record<string, string>): Promise<string> {
  const shell = await inspectShell(process.pid, NEVER);
  const terminal = terminalOf(shell, variables);
  try {
    await (await terminal.load()).read({ shell, variables, signal: NEVER, run: runner(variables, NEVER, PATIENCE_MS) });
  } catch (error) {
    throw new Failure(`in ${terminal.name}, ${messageOf(error)}`);
  }
  return terminal.name;
}
