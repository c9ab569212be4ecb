import type { Readable } from "node:stream";
import { usageError } from "../system/failure.ts";
import { LineSplitter } from "../system/lines.ts";
import { TIMERS } from "../system/timers.ts";
import { INPUT_LIMIT, tooLarge } from "./content.ts";
import { refuseOtherThanText, toText } from "./text.ts";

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

export async function readAll(chunks: AsyncIterable<Buffer>, label: string): Promise<Buffer> {
  const parts: Buffer[] = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > INPUT_LIMIT) throw tooLarge(label);
    parts.push(chunk);
  }
  return Buffer.concat(parts, size);
}

/** Lines, or NUL-separated records, read only as they are needed. Blank ones are skipped. */
export async function* itemsOf(
  chunks: AsyncIterable<Buffer>,
  nulSeparated: boolean,
  warn: (message: string) => void,
): AsyncGenerator<string> {
  // Latin-1 keeps each byte as it is, so a record is judged whole, wherever the chunks were cut.
  const splitter = new LineSplitter(nulSeparated ? "\0" : "\n");
  let first = true;
  let warned = false;
  const warnOnce = (message: string): void => {
    if (!warned) warn(message);
    warned = true;
  };
  const items = (records: string[]): string[] =>
    records
      .map((record) => (nulSeparated ? record : record.replace(/\r$/, "")))
      .map((record) => toText(Buffer.from(record, "latin1"), "stdin", warnOnce))
      .filter((item) => item.trim());
  for await (const chunk of chunks) {
    // Even without -0, so that -0 is suggested only where it would help.
    if (first) refuseOtherThanText(chunk, "stdin", true);
    first = false;
    if (!nulSeparated && chunk.includes(0))
      throw usageError(
        "stdin has NUL bytes; use -0 if they separate the items, or if it is UTF-16, convert it to UTF-8",
      );
    yield* items(splitter.push(chunk.toString("latin1")));
    if (splitter.unfinishedLength > INPUT_LIMIT) throw tooLarge("an item");
  }
  yield* items([splitter.flush()]);
}
