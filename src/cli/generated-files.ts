import { generateCompletion } from "../shells/completions.ts";
import { generateSnippets } from "../shells/snippet.ts";
import { SHELLS } from "../shells/table.ts";
import { SUBCOMMANDS } from "./command-table.ts";

/** What the build writes to shell/. */
export function defaultFiles(): Record<string, string> {
  const files = generateSnippets();
  for (const [shell, { completionFile }] of Object.entries(SHELLS))
    if (completionFile) files[`completions/${completionFile}`] = generateCompletion(shell, SUBCOMMANDS);
  return files;
}
