// From the bytes that the recorder has kept of a command to the text that the user saw.
import type { Recording } from "../../protocol/recording.ts";
import type { Reading } from "../search/find.ts";
import { linesOf } from "./emulator.ts";

/** A row takes the emulator a kilobyte or two, however short it is. */
export const HEAD_LINES = 4000;
export const TAIL_LINES = 16_000;

const STYLES_AT_END = /(\x1b\[[\d;]*m|\x1b\(B|\x0f)+$/;

/** `line` is the command line, which only a recording that begins at the prompt needs. */
export async function replay(recording: Recording, line: string, signal: AbortSignal): Promise<Reading> {
  const { parts, omitted } = partsOf(recording);
  if (recording.isPadded) parts.push(withoutPadding(parts.pop() ?? "", recording.columns));
  const shown: string[][] = [];
  for (const part of parts) shown.push(await linesOf(part, recording, signal));

  const [head = [], tail] = shown;
  const first = recording.hasEntry ? entryIn(head, line) + 1 : 0;
  if (recording.hasEntry && first === 0) return { unavailable: "its output cannot be told from the prompt" };
  const gap = tail ? [`[… ${omitted} bytes were not kept …]`, textOf(tail)] : [];
  return { text: [textOf(head.slice(first)), ...gap].join("\n"), ...(tail && { lostBytes: omitted }) };
}

function textOf(lines: string[]): string {
  return lines.join("\n").replace(/^\n+/, "").trimEnd();
}

/** All of it as one part, or else a head and a tail of whole lines. */
function partsOf(recording: Recording): { parts: string[]; omitted: number } {
  const first = Buffer.from(recording.head, "base64");
  const whole = Buffer.concat([first, Buffer.from(recording.tail, "base64")]);
  const starts: number[] = [];
  for (let at = whole.indexOf("\n"); at >= 0; at = whole.indexOf("\n", at + 1)) starts.push(at + 1);
  if (recording.omitted === 0 && starts.length <= HEAD_LINES + TAIL_LINES)
    return { parts: [whole.toString()], omitted: 0 };

  const seam = recording.omitted > 0 ? first.length : (starts[HEAD_LINES] ?? 0);
  const headEnd = starts.slice(0, HEAD_LINES).findLast((start) => start <= seam) ?? seam;
  // The newline that ends one very long line is no reason to lose that line.
  const tailStart = starts.slice(-TAIL_LINES, -1).find((start) => start > seam) ?? seam;
  const parts = [whole.toString("utf8", 0, headEnd), whole.toString("utf8", tailStart)];
  return { parts, omitted: recording.omitted + tailStart - headEnd };
}

/**
 * After every command zsh draws a sign such as %, fills the row with spaces, returns, and draws as many spaces as the
 * sign is wide. Only then does it run any hook.
 */
function withoutPadding(text: string, columns: number): string {
  const padding = [...text.matchAll(/ \r( *)\r/g)].at(-1);
  if (!padding) return text;
  const signWidth = padding[1]?.length ?? 0;
  const filled = text.slice(0, padding.index + 1);
  const end = Math.max(filled.trimEnd().length, filled.length - (columns - signWidth));
  let last = filled.slice(Math.max(0, end - 400), end);
  const before = filled.slice(0, end - last.length);
  for (let left = signWidth; left > 0; left--) last = last.replace(STYLES_AT_END, "").replace(/[^\r\n]$/u, "");
  return before + last;
}

/** The last row of what was typed. A right prompt may stand after it. */
function entryIn(lines: string[], line: string): number {
  const typed = line.trim().split("\n").at(-1)?.trim() ?? "";
  const exact = lines.findIndex((shown) => shown.endsWith(typed));
  return exact >= 0 ? exact : lines.findIndex((shown) => shown.includes(`${typed}  `));
}
