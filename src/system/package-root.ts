import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { stampOf } from "./files.ts";

// Bundled, this module is part of a file in dist/; under vitest it is still in src/system/.
const root = fileURLToPath(new URL(import.meta.url.endsWith(".ts") ? "../.." : "..", import.meta.url));

export function packagePath(...parts: string[]): string {
  return join(root, ...parts, ".");
}

/** Tells this build from an upgrade in place, and from another copy. */
export function buildStamp(): string {
  return stampOf(packagePath("dist", "core.js"));
}
