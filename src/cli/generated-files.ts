import { generateCompletion } from "../shells/completions.ts";
import { generateSnippet } from "../shells/snippet.ts";
import { SHELLS } from "../shells/table.ts";
import { SUBCOMMANDS } from "./command-table.ts";

/** What the build writes to shell/. */
export function defaultFiles(): Record<string, string> {
  const files: Record<string, string> = {};
  for (const [shell, { completionFile }] of Object.entries(SHELLS)) {
    files[`cc-shell.${shell}`] = generateSnippet({ shell, name: "ask", keys: true });
    if (completionFile) files[`completions/${completionFile}`] = generateCompletion(shell, SUBCOMMANDS);
  }
  return files;
}
