import { usageError } from "../system/failure.ts";
import { LineSplitter } from "../system/lines.ts";
import { tooLarge, WHOLE_LIMIT } from "./limits.ts";
import { withFirstChunkOf } from "./stream.ts";
import { BOM_BYTES, IF_UTF16, TextReader, type Warn } from "./text.ts";

/** Lines, or NUL-separated records, read only as they are needed. Blank ones are skipped. */
export async function* itemsOf(
  chunks: AsyncIterable<Buffer>,
  nulSeparated: boolean,
  warn: Warn,
): AsyncGenerator<string> {
  // It keeps NUL even without -0, so that -0 is suggested only where it would help.
  const reader = new TextReader("stdin", warn, true);
  const splitter = new LineSplitter(nulSeparated ? "\0" : "\n");
  const items = (records: string[]): string[] =>
    records.map((record) => (nulSeparated ? record : record.replace(/\r$/, ""))).filter((item) => item.trim());
  for await (const chunk of withFirstChunkOf(BOM_BYTES, chunks)) {
    const text = reader.push(chunk);
    if (!nulSeparated && text.includes("\0"))
      throw usageError(`stdin has NUL bytes; use -0 if they separate the items. ${IF_UTF16}`);
    yield* items(splitter.push(text));
    if (splitter.unfinishedLength > WHOLE_LIMIT.bytes) throw tooLarge("an item", WHOLE_LIMIT);
  }
  yield* items([splitter.flush() + reader.end()]);
}
