import { join } from "node:path";
import { fileURLToPath } from "node:url";

// Bundled, this module is part of a file in dist/; under vitest it is still in src/system/.
const root = fileURLToPath(new URL(import.meta.url.endsWith(".ts") ? "../.." : "..", import.meta.url));

export function packagePath(...parts: string[]): string {
  return join(root, ...parts, ".");
}
