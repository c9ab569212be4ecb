import { isUtf8 } from "node:buffer";
import { usageError } from "../system/failure.ts";

const SAMPLE_BYTES = 8192;

export function isCleanText(bytes: Buffer): boolean {
  return isUtf8(bytes) && !bytes.includes(0);
}

/** Only UTF-8 is read. Stray bytes are replaced, with a warning, and what is no such text at all is refused. */
export function toText(bytes: Buffer, label: string, warn: (message: string) => void): string {
  if (!isCleanText(bytes)) {
    refuseOtherThanText(bytes, label);
    warn(`${label} is not valid UTF-8; the stray bytes were replaced`);
  }
  return new TextDecoder().decode(bytes);
}

/** Names what the bytes are instead. With `nulSeparated`, a NUL alone proves nothing. */
export function refuseOtherThanText(bytes: Buffer, label: string, nulSeparated = false): void {
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const encoding = utf16Of(sample, nulSeparated);
  if (encoding)
    throw usageError(`${label} is UTF-16, not UTF-8 text; convert it with \`iconv -f ${encoding} -t UTF-8\``);
  const hasNul = !nulSeparated && bytes.includes(0);
  const controls = sample.filter((byte) => (byte > 0 && byte < 7) || (byte > 13 && byte < 27)).length;
  if (hasNul || (controls > Math.max(2, sample.length / 50) && !isUtf8(bytes)))
    throw usageError(
      `${label} is binary${hasNul ? " (it has NUL bytes)" : ""}; send UTF-8 text, or attach a PNG, JPEG, GIF, WebP or PDF`,
    );
}

/** iconv's name for it. Without a BOM, the bytes must read as text in a small alphabet, or as lines in any. */
function utf16Of(sample: Buffer, nulSeparated: boolean): string | undefined {
  if (["fffe", "feff"].includes(sample.subarray(0, 2).toString("hex"))) return "UTF-16";
  if (!sample.includes(0)) return undefined;
  return ["UTF-16LE", "UTF-16BE"].find((encoding) => {
    const text = new TextDecoder(encoding).decode(sample, { stream: true });
    if (text.length < 2 || /[^\P{Cc}\0\t\n\r]|\ufffd/u.test(text)) return false;
    // Items of one letter each have the same bytes as a word in UTF-16.
    if (nulSeparated && !/[\n\0]/.test(text)) return false;
    const alphabetic = text.replace(/[^\t-\u08ff]/g, "").length > text.length * 0.7;
    return alphabetic || (text.includes("\n") && !isUtf8(sample));
  });
}
