import { rmSync } from "node:fs";
import { Socket } from "node:net";
import { Readable } from "node:stream";
import { identify, isRunning, type ProcessId, sendSignal } from "../system/processes.ts";
import { openToRead, readNow } from "./fifo.ts";

/** An asker's input, which a `cat` of the shell's copies into a FIFO. */
export class Pump extends Readable {
  private readonly path: string;
  private readonly fd: number;
  private readonly source: Socket;
  private readonly beforeEnd: () => Promise<void>;
  private cat: ProcessId | undefined;
  private sawEnd = false;

  constructor(path: string, beforeEnd: () => Promise<void>) {
    super();
    this.path = path;
    this.beforeEnd = beforeEnd;
    this.fd = openToRead(path);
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
    if (!this.sawEnd) {
      this.endCat();
      // So that nothing which it still writes can reach the channel's next user.
      rmSync(this.path, { force: true });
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
