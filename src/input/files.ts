import { existsSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { relative, resolve } from "node:path";
import type { Readable } from "node:stream";
import type { Attachment } from "../claude/message.ts";
import type { Environment } from "../protocol/environment.ts";
import { expandPath } from "../settings/paths.ts";
import { causeOf, Failure, usageError } from "../system/failure.ts";
import { INPUT_LIMIT, toAttachment, tooLarge } from "./content.ts";
import { readAll } from "./stream.ts";

export interface FileSource {
  cwd: string;
  env: Environment;
  /** Opens a path in the asker's process. */
  open: (path: string) => Readable;
  warn: (message: string) => void;
}

/** Such as <(command): they mean something else in the helper. */
const ASKERS_DESCRIPTOR = /^\/(dev\/stdin|(dev|proc\/self)\/fd\/\d+)$/;

/** Reads every file or throws, so that nothing is sent when one of them is bad. */
export async function readFiles(patterns: string[], source: FileSource): Promise<Attachment[]> {
  const names = (await Promise.all(patterns.map((pattern) => expand(pattern, source)))).flat();
  const attachments: Attachment[] = [];
  let total = 0;
  for (const name of new Set(names)) {
    const bytes = await readBytes(name, source);
    total += bytes.length;
    if (total > INPUT_LIMIT) throw tooLarge(`with ${name}, what is attached`);
    attachments.push(await toAttachment(bytes, name, source.warn));
  }
  return attachments;
}

export async function readBytes(name: string, { cwd, env, open }: FileSource): Promise<Buffer> {
  if (ASKERS_DESCRIPTOR.test(name)) return readAll(open(name), name);
  try {
    const path = expandPath(name, cwd, env);
    const stats = await stat(path);
    if (stats.isDirectory())
      throw usageError(`${name} is a directory; name its files, as in -f '${name.replace(/\/$/, "")}/*'`);
    if (!stats.isFile()) throw usageError(`${name} is not a regular file; pipe it to stdin`);
    if (stats.size > INPUT_LIMIT) throw tooLarge(name);
    return await readFile(path);
  } catch (error) {
    throw error instanceof Failure ? error : usageError(`cannot read ${name}: ${causeOf(error)}`);
  }
}

/** A file that exists is itself, even when its name looks like a pattern. */
async function expand(pattern: string, { cwd, env }: FileSource): Promise<string[]> {
  const path = expandPath(pattern, cwd, env);
  if (!/[*?[{]/.test(pattern) || existsSync(path)) return [pattern];
  const { glob } = await import("tinyglobby");
  const anchored = /^[~/]/.test(pattern);
  const matches = await glob(anchored ? path : pattern, { cwd, absolute: true, expandDirectories: false });
  if (matches.length === 0) throw usageError(`no file matches ${pattern}`);
  return matches.sort().map((match) => (anchored ? resolve(match) : relative(cwd, match)));
}
