import { generateCompletion } from "../shells/completions.ts";
import { generateSnippets } from "../shells/snippet.ts";
import { SHELLS } from "../shells/table.ts";
import { SUBCOMMANDS } from "./command-table.ts";
import { generateManPage } from "./man-page.ts";

/** What the build writes outside dist/, by the paths in the package. */
export function defaultFiles(): Record<string, string> {
  const files = generateSnippets();
  for (const [shell, { completionFile }] of Object.entries(SHELLS))
    if (completionFile) files[`completions/${completionFile}`] = generateCompletion(shell, SUBCOMMANDS);
  const inShell = Object.entries(files).map(([name, text]) => [`shell/${name}`, text] as const);
  return { ...Object.fromEntries(inShell), "man/cc-shell.1": generateManPage() };
}
