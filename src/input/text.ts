import { TextDecoder } from "node:util";
import { getBOMEncoding } from "@exodus/bytes/encoding-lite.js";
import { usageError } from "../system/failure.ts";

/** The first chunk must have this many, or a BOM could be missed. */
export const BOM_BYTES = 2;
/** An input is text or not by this much of its first chunk. Later on, a crash may have left NUL bytes in any log. */
export const START_BYTES = 8192;

const REPLACEMENT = "\ufffd";
const RARE_CONTROLS = /[\x01-\x06\x0e-\x1a]/g;

export type Warn = (message: string) => void;

/** Decodes one input, chunk by chunk. Stray bytes are replaced, with a warning, and what is no text at all is refused. */
export class TextReader {
  private decoder: TextDecoder | undefined;
  private hasWarned = false;

  constructor(
    private readonly label: string,
    private readonly warn: Warn,
    private readonly keepsNul = false,
  ) {}

  push(chunk: Buffer): string {
    const isFirst = this.decoder === undefined;
    this.decoder ??= new TextDecoder(getBOMEncoding(chunk) ?? "utf-8");
    const text = this.decoder.decode(chunk, { stream: true });
    const hasStrays = text.includes(REPLACEMENT) && !chunk.includes(REPLACEMENT);
    if (isFirst) this.refuseBinary(text.slice(0, START_BYTES), hasStrays);
    if (hasStrays) this.warnOfStrays();
    if (this.keepsNul || !text.includes("\0")) return text;
    this.warnOnce(`${this.label} has NUL bytes, which were left out`);
    return text.replace(/\0+/g, "");
  }

  /** What is left of a character that the input's end has cut. */
  end(): string {
    const rest = this.decoder?.decode() ?? "";
    if (rest) this.warnOfStrays();
    return rest;
  }

  private refuseBinary(start: string, hasStrays: boolean): void {
    const accepted = "send text, or a PNG, JPEG, GIF, WebP or PDF";
    if (hasStrays && (start.match(RARE_CONTROLS)?.length ?? 0) > Math.max(2, start.length / 50))
      throw usageError(`${this.label} is binary; ${accepted}`);
    if (!this.keepsNul && start.includes("\0"))
      throw usageError(`${this.label} is binary (it has NUL bytes); ${accepted}. ${IF_UTF16}`);
  }

  private warnOfStrays(): void {
    this.warnOnce(
      `${this.label} is not valid UTF-8; the stray bytes were replaced. If it is Latin-1, \`iconv -f WINDOWS-1252 -t UTF-8\` converts it`,
    );
  }

  private warnOnce(message: string): void {
    if (!this.hasWarned) this.warn(message);
    this.hasWarned = true;
  }
}

export const IF_UTF16 = "If it is UTF-16 without a BOM, `iconv -f UTF-16LE -t UTF-8` (or UTF-16BE) converts it";

export function toText(bytes: Buffer, label: string, warn: Warn): string {
  const reader = new TextReader(label, warn);
  return reader.push(bytes) + reader.end();
}
