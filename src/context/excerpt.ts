/** Room for the note, with numbers of any size. */
const NOTE_BYTES = 64;
const NEWLINE = 0x0a;

/**
 * The text, or its head and tail within that many bytes of UTF-8. The tail gets more, since errors come last.
 * `lostBytes` are missing from its middle already, in an unknown number of lines.
 */
export function excerpt(text: string, bytes = 16_000, lostBytes = 0): string {
  const whole = Buffer.from(text);
  if (whole.length <= bytes) return text;
  if (bytes < NOTE_BYTES) return whole.toString("utf8", tailStart(whole, Math.max(0, bytes)));
  const room = bytes - NOTE_BYTES;
  const end = headEnd(whole, Math.floor(room / 3));
  const start = tailStart(whole, room - end);
  const head = whole.toString("utf8", 0, end);
  const lines = whole.toString("latin1", end, start).split("\n").length - 1;
  const note = `[… ${lines > 1 && !lostBytes ? `${lines} lines, ` : ""}${start - end + lostBytes} bytes left out …]`;
  return `${head}${head.endsWith("\n") || !head ? "" : "\n"}${note}\n${whole.toString("utf8", start)}`;
}

/** At the end of a line, unless that would waste half of the room. */
function headEnd(whole: Buffer, room: number): number {
  const line = whole.subarray(0, room).lastIndexOf(NEWLINE) + 1;
  if (line * 2 >= room) return line;
  let end = room;
  while (isInsideCharacter(whole, end)) end--;
  return end;
}

function tailStart(whole: Buffer, room: number): number {
  let start = whole.length - room;
  const line = whole.indexOf(NEWLINE, start - 1) + 1;
  if (line > 0 && (line - start) * 2 <= room) return line;
  while (isInsideCharacter(whole, start)) start++;
  return start;
}

function isInsideCharacter(whole: Buffer, at: number): boolean {
  return ((whole[at] ?? 0) & 0xc0) === 0x80;
}
