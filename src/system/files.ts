import { mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { causeOf, codeOf, usageError } from "./failure.ts";

export const PRIVATE_FILE = 0o600;

export function makePrivateDirectory(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 });
}

export function writeAtomically(path: string, content: string): void {
  makePrivateDirectory(dirname(path));
  const draft = `${path}.${process.pid}.tmp`;
  writeFileSync(draft, content, { mode: PRIVATE_FILE });
  renameSync(draft, path);
}

/** A BOM is dropped. With `strict`, for files that people write, any encoding but UTF-8 is an error. */
export function readIfPresent(path: string, strict = false): string | undefined {
  try {
    const text = new TextDecoder("utf-8", { fatal: strict }).decode(readFileSync(path));
    // UTF-16 without a BOM decodes, with a NUL beside each letter.
    if (strict && text.includes("\0")) throw new TypeError("NUL");
    return text;
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    if (error instanceof TypeError) throw usageError(`${path} is not UTF-8 text; save it as UTF-8`);
    throw usageError(`cannot read ${path}: ${causeOf(error)}`);
  }
}

export function namesIn(directory: string): string[] {
  return stampOf(directory) ? readdirSync(directory) : [];
}

/** Changes whenever the file does; empty when there is none. */
export function stampOf(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats ? `${stats.ino}:${stats.size}:${stats.ctimeMs}` : "";
  } catch {
    return "";
  }
}

/** Wraps a reader so that it runs again only for another path or a changed file. */
export function cachedByFile<T>(read: (path: string) => T): (path: string) => T {
  let last: { key: string; value: T } | undefined;
  return (path) => {
    const key = `${stampOf(path)} ${path}`;
    if (last?.key !== key) last = { key, value: read(path) };
    return last.value;
  };
}
