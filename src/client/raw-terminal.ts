import { closeSync, constants, openSync, writeFileSync } from "node:fs";
import { ReadStream, WriteStream } from "node:tty";
import type { KeyListener } from "../protocol/request.ts";
import { readNow } from "../system/fifo-reader.ts";
import type { Size } from "./pager.ts";

/** The controlling terminal, whatever stdin and stdout are. Until it is closed, each key comes at once and unechoed. */
export class RawTerminal {
  /** It gets undefined when the terminal has gone. */
  onKeys: KeyListener = () => {};
  /** What was waiting to be read. In raw mode that includes an unfinished line. */
  readonly typedAhead: string;
  private readonly output = openSync("/dev/tty", "w");
  private readonly input: ReadStream;
  private closed = false;

  constructor() {
    const fd = openSync("/dev/tty", constants.O_RDONLY | constants.O_NONBLOCK);
    this.input = new ReadStream(fd).setRawMode(true).setEncoding("utf8");
    const chunks: Buffer[] = [];
    for (let chunk = readNow(fd); chunk?.length; chunk = readNow(fd)) chunks.push(chunk);
    this.typedAhead = Buffer.concat(chunks).toString();
    this.input.on("data", (keys: string) => this.onKeys(keys));
    this.input.on("error", () => this.onKeys(undefined)).on("end", () => this.onKeys(undefined));
  }

  write(text: string): void {
    try {
      if (!this.closed) writeFileSync(this.output, text);
    } catch {
      // The window was closed, which the reading side reports.
    }
  }

  close(): void {
    if (this.closed) return;
    this.closed = true;
    this.onKeys = () => {};
    this.input.setRawMode(false).destroy();
    closeSync(this.output);
  }
}

/** Does what Ctrl+C would have done, had raw mode not kept the terminal from sending it. */
export function interruptJob(): void {
  process.kill(0, "SIGINT");
}

export function terminalSize(): Size {
  const terminal = new WriteStream(openSync("/dev/tty", "w"));
  // A serial line may not know its size.
  const size = { columns: terminal.columns || 80, rows: terminal.rows || 24 };
  terminal.destroy();
  return size;
}
