import { closeSync, constants, openSync, readSync, writeSync } from "node:fs";
import { Socket } from "node:net";
import { codeOf } from "../system/failure.ts";

const scratch = Buffer.allocUnsafe(65536);

export function openToRead(path: string): number {
  return openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
}

/**
 * What is waiting in a FIFO: empty when no writer is left, undefined when a writer has nothing to say. Asking is
 * the one way that works on macOS too, where the last writer's leaving raises no event.
 */
export function readNow(fd: number): Buffer | undefined {
  try {
    return Buffer.from(scratch.subarray(0, readSync(fd, scratch)));
  } catch (error) {
    if (codeOf(error) === "EAGAIN") return undefined;
    throw error;
  }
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
