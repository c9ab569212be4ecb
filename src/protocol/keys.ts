// What keys mean in a line that we read ourselves.
export const CTRL_C = "\x03";
export const CTRL_D = "\x04";
export const ESCAPE = "\x1b";
export const PASTE = { on: "\x1b[?2004h", off: "\x1b[?2004l", start: "\x1b[200~", end: "\x1b[201~" };

/** What Backspace, Ctrl+W and Ctrl+U take off the end of a line. */
const ERASERS: Record<string, (line: string) => string> = {
  "\x7f": withoutLastCharacter,
  "\b": withoutLastCharacter,
  "\x17": (line) => line.slice(0, line.trimEnd().lastIndexOf(" ") + 1),
  "\x15": () => "",
};

function withoutLastCharacter(line: string): string {
  return line.slice(0, -([...line.slice(-2)].at(-1)?.length ?? 1));
}

/** Each is one character, or a whole escape sequence. */
export function keysIn(input: string): string[] {
  return input.match(/\x1b(?:\[[\d;?]*[ -~]|O.|[^\x1b])|[^]/gu) ?? [];
}

/** A key that neither types nor erases, such as an arrow, leaves the line as it is. */
export function afterKey(line: string, key: string): string {
  return ERASERS[key]?.(line) ?? (key >= " " ? line + key : line);
}
