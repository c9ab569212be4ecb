import { clip, paint } from "../../render/ansi.ts";
import type { Call } from "../call/call.ts";
import type { Report } from "../session/question-result.ts";

/** Prints one item's answer to stdout, in the form that the options and the destination call for. */
export function printAnswer({ options, screen }: Call, item: string, report: Report, isFirst: boolean): void {
  const { stdoutIsTerminal, columns, color } = screen.display;
  if (options.json) return screen.print(JSON.stringify({ input: item, ...report }));
  if (report.is_error || (options.if && !report.answer)) return;
  // Items that came with NULs between them may hold newlines, so a program gets them back in the same way.
  if (options.if) return options.null && !stdoutIsTerminal ? screen.write(`${item}\0`) : screen.print(item);
  if (options.tag) {
    const lines = report.text.replace(/\n$/, "").split("\n");
    return screen.print(lines.map((line) => `${item}\t${line}`).join("\n"));
  }
  if (stdoutIsTerminal)
    screen.write(`${isFirst ? "" : "\n"}${paint("bold", `==> ${clip(item, columns - 8)} <==`, color)}\n`);
  screen.print(report.text);
}
