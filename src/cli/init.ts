import { generateSnippet } from "../shells/snippet.ts";
import { installPath } from "../system/package-root.ts";

/** Only for options or errors: the launcher prints the default snippets itself, without Node. */
export function init(shell: string, name: string, keys: boolean): void {
  const location = { home: installPath(), node: process.execPath };
  process.stdout.write(generateSnippet({ shell, name, keys, location }));
}
