// Turns the bytes of one input into what claude is sent.
import { isUtf8 } from "node:buffer";
import type { Attachment } from "../claude/message.ts";
import { tooLarge, WHOLE_LIMIT } from "./limits.ts";
import { LogCleaner } from "./log.ts";
import { isNotebook, type Plots } from "./notebook.ts";
import { TextReader, type Warn } from "./text.ts";

/** A line that is longer goes on in pieces, so that memory stays flat. */
const LONGEST_LINE = 8 * 1024 * 1024;

/** Each call gives the text that is ready by then. */
export interface Reader {
  push(chunk: Buffer): string;
  /** An image or a PDF has no text, and is given whole. */
  end(): string | Attachment;
}

/** For text, an image or a PDF; anything else is refused. With no `name` the input is stdin, and loses its redraws. */
export async function readerFor(start: Buffer, name: string | undefined, plots: Plots, warn: Warn): Promise<Reader> {
  if (mayBeMedia(start)) {
    const { mediaTypeOf, refuseForeignFormat } = await import("./media-type.ts");
    const mediaType = mediaTypeOf(start);
    if (mediaType) return mediaReader(mediaType, name);
    refuseForeignFormat(start, name);
  }
  const text = new TextReader(name ?? "stdin", warn);
  // A plot can be a list of lines, which must not be cut.
  if (isNotebook(name, start)) return inBlocks(text, (block) => plots.takeFromNotebook(block), WHOLE_LIMIT.bytes);
  if (name !== undefined) return text;
  const log = new LogCleaner();
  // A diff of a notebook has plots too.
  return inBlocks(text, (block) => plots.takeFromAnyText(log.clean(block)));
}

/** Plain text is never taken for an image, whatever it starts with. A PDF can be all ASCII. */
export function mayBeMedia(start: Buffer): boolean {
  return !isUtf8(start) || start.includes(0) || start.subarray(0, 5).toString() === "%PDF-";
}

/** Has `change` rewrite the text in blocks of whole lines, each of at least `leastBlock` characters but for the last. */
export function inBlocks(
  reader: TextReader,
  change: (block: string) => string,
  leastBlock = 0,
): { push(chunk: Buffer): string; end(): string } {
  let held = "";
  return {
    push(chunk) {
      const text = reader.push(chunk);
      const lineEnd = held.length >= leastBlock ? text.lastIndexOf("\n") + 1 : 0;
      const cut = lineEnd || (held.length > leastBlock + LONGEST_LINE ? text.length : 0);
      const block = cut > 0 ? held + text.slice(0, cut) : "";
      held = cut > 0 ? text.slice(cut) : held + text;
      return block && change(block);
    },
    end: () => change(held + reader.end()),
  };
}

function mediaReader(mediaType: string, name: string | undefined): Reader {
  const parts: Buffer[] = [];
  let size = 0;
  return {
    push(chunk) {
      size += chunk.length;
      if (size > WHOLE_LIMIT.bytes) throw tooLarge(`${name ?? "stdin"} (${mediaType})`, WHOLE_LIMIT);
      parts.push(chunk);
      return "";
    },
    end() {
      const kind = mediaType.startsWith("image/") ? "image" : "document";
      return { kind, mediaType, base64: Buffer.concat(parts).toString("base64"), name };
    },
  };
}
