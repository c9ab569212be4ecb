import { closeSync, constants, openSync, writeSync } from "node:fs";
import { Socket } from "node:net";
import { codeOf } from "../system/failure.ts";

export function openToRead(path: string): number {
  return openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
}

/** Writes directly while the pipe has room, which is nearly always, and through a stream once it has been full. */
export class FifoWriter {
  private readonly fd: number;
  private stream: Socket | undefined;
  private written: Promise<void> = Promise.resolve();
  private closed = false;

  /** Throws if nobody is reading. */
  constructor(path: string) {
    this.fd = openSync(path, constants.O_WRONLY | constants.O_NONBLOCK);
  }

  write(text: string): void {
    if (this.closed) return;
    let bytes = Buffer.from(text);
    try {
      if (!this.stream) bytes = bytes.subarray(writeSync(this.fd, bytes));
    } catch (error) {
      // That the reader left is noticed on the channel's other FIFO.
      if (codeOf(error) !== "EAGAIN") return;
    }
    if (bytes.length === 0) return;
    const stream = (this.stream ??= new Socket({ fd: this.fd, readable: false }).on("error", () => {}));
    this.written = new Promise((resolve) => stream.write(bytes, () => resolve()));
  }

  drained(): Promise<void> {
    return this.written;
  }

  close(): void {
    this.closed = true;
    if (this.stream) this.stream.destroy();
    else closeSync(this.fd);
  }
}
