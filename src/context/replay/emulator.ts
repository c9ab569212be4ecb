import type { Terminal } from "@xterm/headless";
import type { Circumstances } from "../../protocol/recording.ts";
import { Failure } from "../../system/failure.ts";
import { loadOptional } from "../../system/optional-package.ts";

/** The controls that take a count, and that the emulator carries out once for each: repeat, scroll, insert, delete, tab. */
const COUNTED_CONTROLS = "bSTLMIZ";
const HIGHEST_COUNT = 500;
const SLICE_LENGTH = 8192;
const PATIENCE_MS = 10_000;

/** The lines that a terminal of that size would show for the text, with those that it wrapped joined again. */
export async function linesOf(text: string, { columns, rows }: Circumstances, signal: AbortSignal): Promise<string[]> {
  // A tab takes up to eight cells.
  const scrollback = text.split("\n").length + Math.ceil((text.length * 8) / columns);
  const xterm = loadOptional<{ Terminal: typeof Terminal }>("@xterm/headless").exports;
  const terminal = new xterm.Terminal({ cols: columns, rows, scrollback, allowProposedApi: true, logLevel: "off" });
  for (const final of COUNTED_CONTROLS)
    terminal.parser.registerCsiHandler({ final }, ([count]) => Number(count) > HIGHEST_COUNT);
  try {
    const deadline = performance.now() + PATIENCE_MS;
    for (let at = 0; at < text.length; at += SLICE_LENGTH * 8) {
      signal.throwIfAborted();
      if (performance.now() > deadline) throw new Failure("its output takes too long to lay out");
      await write(terminal, text.slice(at, at + SLICE_LENGTH * 8));
    }
    return joinedRows(terminal);
  } finally {
    terminal.dispose();
  }
}

/** The emulator lets other work in between the slices. */
function write(terminal: Terminal, text: string): Promise<void> {
  for (let at = 0; at < text.length; at += SLICE_LENGTH) terminal.write(text.slice(at, at + SLICE_LENGTH));
  return new Promise((resolve) => terminal.write("", resolve));
}

function joinedRows({ buffer: { normal } }: Terminal): string[] {
  const lines: string[] = [];
  for (let index = 0; index < normal.length; index++) {
    const row = normal.getLine(index);
    lines.push((row?.isWrapped ? (lines.pop() ?? "") : "") + (row?.translateToString(true) ?? ""));
  }
  return lines.map((line) => line.trimEnd());
}
