import type { Readable } from "node:stream";
import { TIMERS } from "../system/timers.ts";
import { tooLarge, WHOLE_LIMIT } from "./limits.ts";

/** The stream's chunks, with one call of `onSilence` if a chunk is slow to come. Nothing is dropped. */
export async function* chunksOf(stream: Readable, onSilence: () => void): AsyncGenerator<Buffer> {
  let told = false;
  const listen = (): NodeJS.Timeout | undefined =>
    told ? undefined : setTimeout(() => ((told = true), onSilence()), TIMERS.stdinSilence);
  let timer = listen();
  try {
    for await (const chunk of stream) {
      clearTimeout(timer);
      yield chunk as Buffer;
      timer = listen();
    }
  } finally {
    clearTimeout(timer);
  }
}

/** The same bytes, with at least `size` of them in the first chunk unless there are no more. An empty input has one. */
export async function* withFirstChunkOf(size: number, chunks: AsyncIterable<Buffer>): AsyncGenerator<Buffer> {
  let start: Buffer | undefined = Buffer.alloc(0);
  for await (const chunk of chunks) {
    const whole: Buffer = start?.length ? Buffer.concat([start, chunk]) : chunk;
    start = start && whole.length < size ? whole : undefined;
    if (!start) yield whole;
  }
  if (start) yield start;
}

export async function readAll(chunks: AsyncIterable<Buffer>, label: string): Promise<Buffer> {
  const parts: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > WHOLE_LIMIT.bytes) throw tooLarge(label, WHOLE_LIMIT);
    parts.push(chunk);
  }
  return Buffer.concat(parts, size);
}
