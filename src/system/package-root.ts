import { realpathSync } from "node:fs";
import { join, resolve } from "node:path";
import { stampOf } from "./files.ts";

// Bundled, this module is part of a file in dist/; under vitest it is still in src/system/.
const root = join(import.meta.filename, import.meta.filename.endsWith(".ts") ? "../../.." : "../..");

export function packagePath(...parts: string[]): string {
  return join(root, ...parts, ".");
}

/**
 * The package by the path that this process was started with. Under pnpm that goes through a link, which leads to the
 * new version after an upgrade.
 */
export function installPath(): string {
  try {
    const named = resolve(process.argv[1] ?? "", "../..");
    return realpathSync.native(named) === packagePath() ? named : packagePath();
  } catch {
    return packagePath();
  }
}

/** Tells this build from an upgrade in place, and from another copy. */
export function buildStamp(home = root): string {
  return stampOf(join(home, "dist", "core.js"));
}
