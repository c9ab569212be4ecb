import { fstatSync, readSync } from "node:fs";
import { Readable } from "node:stream";
import { codeOf } from "./failure.ts";

const END_RAISES_EVENT = process.platform === "linux";
const LONGEST_PAUSE_MS = 50;
/** An end most often follows data at once, so the pause between looks is this share of the silence so far. */
const PAUSE_SHARE = 1 / 16;

let scratch: Buffer | undefined;

/**
 * What is waiting in a FIFO: empty when no writer is left, undefined when a writer has nothing to say. Asking is
 * the one way that works on macOS too, where the last writer's leaving raises no event.
 */
export function readNow(fd: number): Buffer | undefined {
  scratch ??= Buffer.allocUnsafe(65536);
  try {
    return Buffer.from(scratch.subarray(0, readSync(fd, scratch)));
  } catch (error) {
    if (codeOf(error) === "EAGAIN") return undefined;
    throw error;
  }
}

/** This process's stdin, as a stream that ends even if it is a named FIFO. */
export function standardInput(): Readable {
  return END_RAISES_EVENT || !fstatSync(0).isFIFO() ? process.stdin : new FifoReader(process.stdin, 0);
}

/** Passes on what `source` reads from the non-blocking `fd`, and looks for the end where that raises no event. */
export class FifoReader extends Readable {
  protected sawEnd = false;
  private heardAt = 0;
  private nextLook: NodeJS.Timeout | undefined;

  constructor(
    protected readonly source: Readable,
    protected readonly fd: number,
  ) {
    super();
    source.on("data", (chunk: Buffer) => this.pass(chunk));
    source.on("end", () => this.finish());
    source.on("error", (error) => this.destroy(error));
  }

  poll(): void {
    if (this.source.destroyed || this.source.isPaused() || this.source.readableLength > 0) return;
    try {
      const chunk = readNow(this.fd);
      if (chunk?.length === 0) this.finish();
      else if (chunk) this.pass(chunk);
    } catch (error) {
      this.destroy(error as Error);
    }
  }

  override _read(): void {
    this.source.resume();
    if (END_RAISES_EVENT) return;
    this.heardAt = performance.now();
    this.lookSoon();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.source.destroy();
    done(error);
  }

  protected look(): void {
    this.poll();
  }

  protected deliverEnd(): void {
    this.push(null);
  }

  private pass(chunk: Buffer): void {
    if (!this.push(chunk)) this.source.pause();
  }

  private lookSoon(): void {
    clearTimeout(this.nextLook);
    if (this.sawEnd || this.destroyed || this.source.isPaused()) return;
    const pause = Math.min((performance.now() - this.heardAt) * PAUSE_SHARE, LONGEST_PAUSE_MS);
    this.nextLook = setTimeout(() => {
      this.look();
      this.lookSoon();
    }, pause);
  }

  private finish(): void {
    if (this.sawEnd) return;
    this.sawEnd = true;
    this.source.destroy();
    this.deliverEnd();
  }
}
