import type { Attachment } from "../claude/message.ts";
import { usageError } from "../system/failure.ts";
import { isCleanText, toText } from "./text.ts";

export const MIB = 1024 * 1024;
export const INPUT_LIMIT = 32 * MIB;

export function tooLarge(what: string): Error {
  return usageError(`${what} is over the limit of ${INPUT_LIMIT / MIB} MiB; send a part of it, with head or grep`);
}

/** Text, an image or a PDF; anything else is refused. With no `name` the bytes are stdin. */
export async function toAttachment(
  bytes: Buffer,
  name: string | undefined,
  warn: (message: string) => void,
): Promise<Attachment> {
  // A PDF can be all ASCII.
  if (!isCleanText(bytes) || bytes.subarray(0, 5).toString() === "%PDF-") {
    const mediaType = (await import("./media-type.ts")).mediaTypeOf(bytes);
    if (mediaType)
      return {
        kind: mediaType.startsWith("image/") ? "image" : "document",
        mediaType,
        base64: bytes.toString("base64"),
        name,
      };
  }
  return { kind: "text", text: toText(bytes, name ?? "stdin", warn), name };
}
