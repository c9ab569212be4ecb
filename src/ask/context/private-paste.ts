import { scanLine } from "../../proposal/scan.ts";

const INDENTED = /^[ \t]+\S/m;

/** Whether a paste has a command that begins with a space. The body of a loop and a continued line are no such command. */
export function holdsPrivateCommand(text: string): boolean {
  if (!INDENTED.test(text)) return false;
  for (let at = 0; at < text.length;) {
    const { end, isComplete } = scanLine(text, at);
    const command = text.slice(at, end);
    // Where we cannot find the end, any line may be a command of its own.
    if (isComplete ? command.search(INDENTED) === 0 : INDENTED.test(command)) return true;
    at = end;
  }
  return false;
}
