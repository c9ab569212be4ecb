import { isUtf8 } from "node:buffer";
import type { Attachment } from "../claude/message.ts";
import { usageError } from "../system/failure.ts";

export const MIB = 1024 * 1024;
export const INPUT_LIMIT = 32 * MIB;
const SAMPLE_BYTES = 8192;

export function tooLarge(what: string): Error {
  return usageError(`${what} is over the limit of ${INPUT_LIMIT / MIB} MiB; send a part of it, with head or grep`);
}

/** Text, an image or a PDF; anything else is refused. With no `name` the bytes are stdin. */
export async function toAttachment(
  bytes: Buffer,
  name: string | undefined,
  warn: (message: string) => void,
): Promise<Attachment> {
  const label = name ?? "stdin";
  const clean = isUtf8(bytes) && !bytes.includes(0);
  // A PDF can be all ASCII.
  if (!clean || bytes.subarray(0, 5).toString() === "%PDF-") {
    const mediaType = (await import("./media-type.ts")).mediaTypeOf(bytes);
    if (mediaType)
      return {
        kind: mediaType.startsWith("image/") ? "image" : "document",
        mediaType,
        base64: bytes.toString("base64"),
        name,
      };
    if (isBinary(bytes)) throw usageError(`${label} ${whyNotText(bytes)}`);
    warn(`${label} is not valid UTF-8; the stray bytes were replaced`);
  }
  return { kind: "text", text: new TextDecoder().decode(bytes), name };
}

function isBinary(bytes: Buffer): boolean {
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const controls = sample.filter((byte) => byte < 7 || (byte > 13 && byte < 27)).length;
  return bytes.includes(0) || controls > Math.max(2, sample.length / 50);
}

function whyNotText(bytes: Buffer): string {
  return ["fffe", "feff"].includes(bytes.subarray(0, 2).toString("hex"))
    ? "is UTF-16, not UTF-8 text; convert it with `iconv -f UTF-16 -t UTF-8`"
    : `is binary${bytes.includes(0) ? " (it has NUL bytes)" : ""}; only UTF-8 text, PNG, JPEG, GIF, WebP and PDF can be sent`;
}
