import { readSync } from "node:fs";
import { isatty } from "node:tty";
import { decodeAnswer } from "../claude/decode.ts";
import { userEvent } from "../claude/message.ts";
import { mayBeMedia } from "../input/content.ts";
import { mediaTypeOf } from "../input/media-type.ts";
import { readAll } from "../input/stream.ts";
import { toText } from "../input/text.ts";
import { harmless } from "../render/sanitize.ts";
import { blockFor } from "../system/block.ts";
import { codeOf, usageError } from "../system/failure.ts";
import { standardInput } from "../system/fifo-reader.ts";

export async function encode(args: string[]): Promise<void> {
  const literal = args[0] === "--";
  const words = args.slice(literal ? 1 : 0);
  const text = words.length > 0 || isatty(0) ? words.join(" ") : await textOnStdin();
  if (!text.trim()) throw usageError("there is no text to encode; give it as words or on stdin");
  process.stdout.write(
    `${JSON.stringify(userEvent({ text, literal: literal || words.length === 0, attachments: [] }))}\n`,
  );
}

export function decode(): void {
  const answer = decodeAnswer(stdinLines());
  process.stdout.write((isatty(1) ? harmless(answer) : answer) + (answer.endsWith("\n") ? "" : "\n"));
}

async function textOnStdin(): Promise<string> {
  const bytes = await readAll(standardInput(), "stdin");
  const mediaType = mayBeMedia(bytes) && mediaTypeOf(bytes);
  if (mediaType) throw usageError(`stdin is ${mediaType}, and encode takes only text`);
  return toText(bytes, "stdin", (message) => console.error(`cc-shell: ${message}`)).replace(/\r?\n$/, "");
}

/** A byte at a time: what follows the result on a coprocess's pipe belongs to the next reader. */
function* stdinLines(): Generator<string> {
  const byte = Buffer.alloc(1);
  let line: number[] = [];
  for (let more = true; more;) {
    more = readByte(byte);
    if (more && byte[0] !== 0x0a) line.push(byte[0] ?? 0);
    else {
      yield new TextDecoder().decode(Uint8Array.from(line));
      line = [];
    }
  }
}

function readByte(into: Buffer): boolean {
  for (;;) {
    try {
      return readSync(0, into) === 1;
    } catch (error) {
      // Another program left the descriptor non-blocking.
      if (codeOf(error) !== "EAGAIN") throw error;
      blockFor(5);
    }
  }
}
