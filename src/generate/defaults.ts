import { generateCompletion } from "./completions.ts";
import { generateSnippet } from "./snippet.ts";

/** What the build writes to shell/. */
export function defaultFiles(): Record<string, string> {
  return {
    "cc-shell.zsh": generateSnippet({ shell: "zsh", name: "ask", keys: true }),
    "cc-shell.bash": generateSnippet({ shell: "bash", name: "ask", keys: true }),
    "completions/_cc-shell": generateCompletion("zsh"),
    "completions/cc-shell.bash": generateCompletion("bash"),
  };
}
