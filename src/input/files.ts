import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import type { Environment } from "../protocol/environment.ts";
import { expandPath, whyMisnamed } from "../settings/paths.ts";
import { causeOf, codeOf, Failure, usageError } from "../system/failure.ts";
import { namesMatching } from "./glob.ts";
import type { Intake } from "./intake.ts";
import { readAll } from "./stream.ts";

export interface FileSource {
  cwd: string;
  env: Environment;
  signal: AbortSignal;
  /** Opens a path in the asker's process. Without it, only regular files are read. */
  open?: (path: string) => AsyncIterable<Buffer>;
}

/** Such as <(command): they mean something else in the helper. */
const ASKERS_DESCRIPTOR = /^\/(dev\/stdin|(dev|proc\/self)\/fd\/\d+)$/;

/** Takes every file or throws, so that nothing is sent when one of them is bad. */
export async function takeMatches(patterns: string[], source: FileSource, intake: Intake): Promise<void> {
  const names = (await Promise.all(patterns.map((pattern) => namesMatching(pattern, source.cwd, source.env)))).flat();
  for (const name of new Set(names)) await takeFile(name, source, intake);
}

export function takeFile(name: string, source: FileSource, intake: Intake): Promise<void> {
  return withFile(name, source, (chunks, size) => intake.take(chunks, name, size));
}

export function readBytes(name: string, source: FileSource): Promise<Buffer> {
  return withFile(name, source, (chunks) => readAll(chunks, name));
}

async function withFile<T>(
  name: string,
  { cwd, env, signal, open }: FileSource,
  use: (chunks: AsyncIterable<Buffer>, size?: number) => Promise<T>,
): Promise<T> {
  if (open && ASKERS_DESCRIPTOR.test(name)) return use(open(name));
  try {
    const path = expandPath(name, cwd, env);
    const stats = await stat(path);
    if (stats.isDirectory())
      throw usageError(`${name} is a directory; name its files, as in -f '${name.replace(/\/$/, "")}/*'`);
    if (!stats.isFile() || ASKERS_DESCRIPTOR.test(path))
      throw usageError(`${name} is not a regular file; pipe it to stdin`);
    return await use(chunksIn(path, signal), stats.size);
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof Failure) throw error;
    const misnamed = codeOf(error) === "ENOENT" && whyMisnamed(`${cwd}/${name}`);
    throw usageError(`cannot read ${name}: ${misnamed ? `${misnamed}, or pass it as <(cat FILE)` : causeOf(error)}`);
  }
}

/** The file is opened only once a chunk is wanted, so one that is refused for its size leaves nothing open. */
async function* chunksIn(path: string, signal: AbortSignal): AsyncGenerator<Buffer> {
  yield* createReadStream(path, { signal }) as AsyncIterable<Buffer>;
}
