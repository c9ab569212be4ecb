import { readlinkSync, rmSync } from "node:fs";
import { Socket } from "node:net";
import { FifoReader, readNow } from "../system/fifo-reader.ts";
import { identify, isRunning, type ProcessId, sendSignal } from "../system/processes.ts";
import { openToRead } from "./fifo.ts";

interface PumpOwner {
  /** Takes in what the asker has sent, such as the pid of its `cat`, and then polls the pump. */
  look(): void;
  beforeEnd(): Promise<void>;
}

/** An asker's input: a FIFO into which a `cat` of the shell's copies it, or the asker's own pipe. */
export class Pump extends FifoReader {
  private readonly fifo: string | undefined;
  private cat: ProcessId | undefined;

  constructor(
    input: { fifo: string } | { pipe: number },
    private readonly owner: PumpOwner,
  ) {
    const fd = "fifo" in input ? openToRead(input.fifo) : input.pipe;
    super(new Socket({ fd, writable: false }), fd);
    this.fifo = "fifo" in input ? input.fifo : undefined;
  }

  startedAs(pid: number): void {
    this.cat = identify(pid);
    if (this.destroyed) this.endCat();
  }

  /** Before `cat` has started, no writer does not mean the end. */
  override poll(): void {
    if (this.cat) super.poll();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    if (!this.sawEnd && this.fifo) {
      if (this.hasWriter()) this.endCat();
      // So that nothing which it still writes can reach the channel's next user.
      rmSync(this.fifo, { force: true });
    }
    super._destroy(error, done);
  }

  protected override look(): void {
    this.owner.look();
  }

  protected override deliverEnd(): void {
    void this.owner.beforeEnd().then(() => this.push(null));
  }

  /** A `cat` that has ended may have left its pid to another process. The first read empties the FIFO. */
  private hasWriter(): boolean {
    return this.source.destroyed || (readNow(this.fd)?.length !== 0 && readNow(this.fd)?.length !== 0);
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
