import {
  appendFileSync,
  closeSync,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { causeOf, codeOf, Failure, usageError } from "./failure.ts";

export const PRIVATE_FILE = 0o600;
const UTF8 = new TextDecoder();
const STRICT_UTF8 = new TextDecoder("utf-8", { fatal: true });
const MOST_CACHED_FILES = 256;

export function makePrivateDirectory(path: string): void {
  mkdirSync(path, { recursive: true, mode: 0o700 });
}

export function writeAtomically(path: string, content: string): void {
  const draft = `${path}.${process.pid}.tmp`;
  try {
    makePrivateDirectory(dirname(path));
    writeFileSync(draft, content, { mode: PRIVATE_FILE });
    renameSync(draft, path);
  } catch (error) {
    if (stampOf(draft)) rmSync(draft);
    throw cannotWrite(path, error);
  }
}

/** A last line that a crash or a full disk left torn is ended first, or it would swallow the next. */
export function appendLines(path: string, lines: string | Buffer): void {
  try {
    if (!stampOf(path)) makePrivateDirectory(dirname(path));
    const torn = readEnd(path, 1).some((byte) => byte !== 0x0a);
    const bytes = Buffer.concat([Buffer.from(torn ? "\n" : ""), Buffer.from(lines)]);
    if (bytes.length > 0) appendFileSync(path, bytes, { mode: PRIVATE_FILE });
  } catch (error) {
    throw cannotWrite(path, error);
  }
}

/** Up to that many of a file's last bytes; none if it is missing. */
export function readEnd(path: string, length: number): Buffer {
  const size = stampOf(path) ? statSync(path).size : 0;
  const bytes = Buffer.allocUnsafe(Math.min(length, size));
  if (size === 0) return bytes;
  const fd = openSync(path, "r");
  try {
    return bytes.subarray(0, readSync(fd, bytes, 0, bytes.length, size - bytes.length));
  } finally {
    closeSync(fd);
  }
}

export function cannotWrite(path: string, error: unknown): Failure {
  return new Failure(`cannot write ${path}: ${causeOf(error)}`);
}

/** A BOM is dropped. With `strict`, for files that people write, any encoding but UTF-8 is an error. */
export function readIfPresent(path: string, strict = false): string | undefined {
  try {
    const text = (strict ? STRICT_UTF8 : UTF8).decode(readFileSync(path));
    // UTF-16 without a BOM decodes, with a NUL beside each letter.
    if (strict && text.includes("\0")) throw new TypeError("NUL");
    return text;
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ENOTDIR") return undefined;
    if (error instanceof TypeError) throw usageError(`${path} is not UTF-8 text; save it as UTF-8`);
    throw usageError(`cannot read ${path}: ${causeOf(error)}`);
  }
}

/** Empty for a file that is gone or cannot be read, where that must not stop the rest. */
export function bytesOf(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch {
    return Buffer.alloc(0);
  }
}

export function namesIn(directory: string): string[] {
  try {
    return stampOf(directory) ? readdirSync(directory) : [];
  } catch (error) {
    if (["ENOTDIR", "EACCES", "ENOENT"].includes(codeOf(error) ?? "")) return [];
    throw error;
  }
}

/** Undefined when the path leads to no file, as that of a pipe does not. */
export function realPathOf(path: string): string | undefined {
  try {
    return realpathSync.native(path);
  } catch {
    return undefined;
  }
}

/** A folder is within itself. */
export function isWithin(path: string, folder: string): boolean {
  return join(path, "/").startsWith(join(folder, "/"));
}

export function newestOf(paths: string[]): string | undefined {
  return paths.toSorted((a, b) => statSync(a).mtimeMs - statSync(b).mtimeMs).at(-1);
}

/** Undefined when there is no such file. */
export function modifiedAt(path: string): number | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false })?.mtimeMs;
  } catch {
    return undefined;
  }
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

/** Wraps a reader so that it runs again only for a file that has changed. */
export function cachedByFile<T>(read: (path: string) => T): (path: string) => T {
  const cache = new Map<string, { stamp: string; value: T }>();
  return (path) => {
    const stamp = stampOf(path);
    let known = cache.get(path);
    if (known?.stamp !== stamp) {
      if (cache.size >= MOST_CACHED_FILES) cache.clear();
      cache.set(path, (known = { stamp, value: read(path) }));
    }
    return known.value;
  };
}
