import { generateCompletion } from "../shells/completions.ts";
import { generateSnippet } from "../shells/snippet.ts";
import { SHELLS } from "../shells/table.ts";
import { SUBCOMMANDS } from "./command-table.ts";

/** What the build writes to shell/. */
export function defaultFiles(): Record<string, string> {
  const files = Object.entries(SHELLS).flatMap(([shell, { completionFile }]): [string, string][] => [
    [`cc-shell.${shell}`, generateSnippet({ shell, name: "ask", keys: true })],
    [`completions/${completionFile}`, generateCompletion(shell, SUBCOMMANDS)],
  ]);
  return Object.fromEntries(files);
}
