import { readlinkSync, rmSync } from "node:fs";
import { Socket } from "node:net";
import { Readable } from "node:stream";
import { identify, isRunning, type ProcessId, sendSignal } from "../system/processes.ts";
import { openToRead, readNow } from "./fifo.ts";

/** An asker's input: a FIFO into which a `cat` of the shell's copies it, or the asker's own pipe. */
export class Pump extends Readable {
  private readonly fifo: string | undefined;
  private readonly fd: number;
  private readonly source: Socket;
  private readonly beforeEnd: () => Promise<void>;
  private cat: ProcessId | undefined;
  private sawEnd = false;

  constructor(input: { fifo: string } | { pipe: number }, beforeEnd: () => Promise<void>) {
    super();
    this.beforeEnd = beforeEnd;
    [this.fifo, this.fd] = "fifo" in input ? [input.fifo, openToRead(input.fifo)] : [undefined, input.pipe];
    this.source = new Socket({ fd: this.fd, writable: false });
    this.source.on("data", (chunk: Buffer) => this.push(chunk) || this.source.pause());
    this.source.on("end", () => this.finish());
    this.source.on("error", (error) => this.destroy(error));
  }

  startedAs(pid: number): void {
    this.cat = identify(pid);
    if (this.destroyed) this.endCat();
  }

  /** Looks for an end that raised no event. Before `cat` has started, no writer does not mean the end. */
  poll(): void {
    if (!this.cat || this.source.destroyed || this.source.isPaused() || this.source.readableLength > 0) return;
    const chunk = readNow(this.fd);
    if (chunk?.length === 0) this.finish();
    else if (chunk) this.push(chunk);
  }

  override _read(): void {
    this.source.resume();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.source.destroy();
    if (!this.sawEnd && this.fifo) {
      this.endCat();
      // So that nothing which it still writes can reach the channel's next user.
      rmSync(this.fifo, { force: true });
    }
    done(error);
  }

  private finish(): void {
    if (this.sawEnd) return;
    this.sawEnd = true;
    this.source.destroy();
    void this.beforeEnd().then(() => this.push(null));
  }

  private endCat(): void {
    if (!this.sawEnd && this.cat && isRunning(this.cat)) sendSignal(this.cat.pid, "SIGKILL");
  }
}

/**
 * Starting a `cat` is most of what a pipe adds to a question, and Linux lets us read the pipe itself. A file would be
 * opened at its start, and not where the asker has got to. Undefined for that, and on any other system.
 */
export function openPipeOf(pid: number): number | undefined {
  try {
    const stdin = `/proc/${pid}/fd/0`;
    return readlinkSync(stdin).startsWith("pipe:") ? openToRead(stdin) : undefined;
  } catch {
    return undefined;
  }
}
