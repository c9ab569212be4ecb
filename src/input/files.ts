import { readFile, stat } from "node:fs/promises";
import type { Attachment } from "../claude/message.ts";
import type { Environment } from "../protocol/environment.ts";
import { expandPath, whyMisnamed } from "../settings/paths.ts";
import { causeOf, codeOf, Failure, usageError } from "../system/failure.ts";
import { INPUT_LIMIT, toAttachment, tooLarge } from "./content.ts";
import { namesMatching } from "./glob.ts";
import { readAll } from "./stream.ts";

export interface FileSource {
  cwd: string;
  env: Environment;
  /** Opens a path in the asker's process. */
  open: (path: string) => AsyncIterable<Buffer>;
  warn: (message: string) => void;
}

/** Such as <(command): they mean something else in the helper. */
const ASKERS_DESCRIPTOR = /^\/(dev\/stdin|(dev|proc\/self)\/fd\/\d+)$/;

/** Reads every file or throws, so that nothing is sent when one of them is bad. */
export async function readFiles(patterns: string[], source: FileSource): Promise<Attachment[]> {
  const names = (await Promise.all(patterns.map((pattern) => namesMatching(pattern, source.cwd, source.env)))).flat();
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

export function readBytes(name: string, source: FileSource): Promise<Buffer> {
  return ASKERS_DESCRIPTOR.test(name) ? readAll(source.open(name), name) : readRegularFile(name, source);
}

export async function readRegularFile(name: string, { cwd, env }: Pick<FileSource, "cwd" | "env">): Promise<Buffer> {
  try {
    const path = expandPath(name, cwd, env);
    const stats = await stat(path);
    if (stats.isDirectory())
      throw usageError(`${name} is a directory; name its files, as in -f '${name.replace(/\/$/, "")}/*'`);
    if (!stats.isFile() || ASKERS_DESCRIPTOR.test(path))
      throw usageError(`${name} is not a regular file; pipe it to stdin`);
    if (stats.size > INPUT_LIMIT) throw tooLarge(name);
    return await readFile(path);
  } catch (error) {
    if (error instanceof Failure) throw error;
    const misnamed = codeOf(error) === "ENOENT" && whyMisnamed(`${cwd}/${name}`);
    throw usageError(`cannot read ${name}: ${misnamed ? `${misnamed}, or pass it as <(cat FILE)` : causeOf(error)}`);
  }
}
