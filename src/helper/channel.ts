import { closeSync, fstatSync, readFileSync, rmSync, truncateSync, unlinkSync } from "node:fs";
import type { Readable } from "node:stream";
import { closingFrames, frame, type FrameKind } from "../protocol/frames.ts";
import type { Description, Outcome } from "../protocol/request.ts";
import { parseDescription } from "../protocol/shell-request.ts";
import { interruption } from "../system/failure.ts";
import { readNow } from "../system/fifo-reader.ts";
import { readIfPresent } from "../system/files.ts";
import { settlesWithin } from "../system/waiting.ts";
import { FifoWriter, openToRead } from "./fifo.ts";
import { openPipeOf, Pump } from "./pump.ts";

/** The shell wakes for each write, and a terminal shows no more than this. */
const FLUSH_MS = 15;
/** A prompt may run programs of its own. */
const PROMPT_MS = 1000;

/**
 * One asker's private way to the helper: N.request, whose creation claimed the number, and the FIFOs N.down for
 * frames, N.up for the pid of the asker's `cat`, and N.in for its input. The asker holds N.up open for as long as it is
 * there, so Ctrl+C, a kill and a closed pipe all look the same, and need no trap.
 */
export class Channel {
  readonly request: Buffer;
  private readonly leaving = new AbortController();
  readonly signal = this.leaving.signal;
  askerPid = 0;
  onPingAnswered: (() => void) | undefined;
  private readonly down: FifoWriter;
  private readonly up: number;
  private pump: Pump | undefined;
  private pending = "";
  private pendingText = "";
  private flushTimer: NodeJS.Timeout | undefined;
  private lastFlush = -Infinity;
  private finished = false;
  private closed = false;
  private wiped = false;
  private described = false;

  /** Throws if the asker has left already. */
  constructor(private readonly base: string) {
    this.request = readFileSync(`${base}.request`);
    this.down = new FifoWriter(`${base}.down`);
    this.up = openToRead(`${base}.up`);
  }

  /** Until this comes the shell may try another way, so nothing may have been done. Twice, as a timed read can lose one. */
  acknowledge(): void {
    this.down.write("\n\n");
  }

  send(kind: FrameKind, text = ""): void {
    if (this.finished) return;
    if (kind === "stdout") this.pendingText += text;
    else this.pending = this.takePending() + frame(kind, text);
    if (kind !== "stdout" && kind !== "stderr") return this.flush();
    this.flushTimer ??= setTimeout(() => this.flush(), Math.max(0, this.lastFlush + FLUSH_MS - performance.now()));
  }

  drained(): Promise<void> {
    this.flush();
    return this.down.drained();
  }

  input(path?: string): Readable {
    const pipe = path === undefined ? openPipeOf(this.askerPid) : undefined;
    this.pump = new Pump(pipe === undefined ? { fifo: `${this.base}.in` } : { pipe }, {
      look: () => this.poll(),
      // Ctrl+C ends a pipeline's input too, and that must not send half of it. An asker that got the signal cannot reply.
      beforeEnd: () => this.ping("ping"),
    });
    if (pipe === undefined) this.send("input", path);
    return this.pump;
  }

  async describeShell(name?: string): Promise<Description | undefined> {
    this.described = true;
    await settlesWithin(this.ping("describe", name), PROMPT_MS);
    const description = readIfPresent(`${this.base}.prompt`);
    // It holds the shell's secrets.
    rmSync(`${this.base}.prompt`, { force: true });
    return description === undefined ? undefined : parseDescription(description);
  }

  finish(outcome: Outcome): void {
    if (this.finished) return;
    this.wipe();
    const { status, reply, ...rest } = outcome;
    const usual =
      status === 0 && !this.pending && this.pendingText === `${reply}\n` && !Object.values(rest).some(Boolean);
    const unsent = this.takePending();
    this.pending = usual && reply && !reply.includes("\0") ? frame("answer", reply) : unsent + closingFrames(outcome);
    this.flush();
    this.finished = true;
    this.pump?.destroy();
  }

  /** Returns false once the asker has left, and the number is free for another. */
  poll(): boolean {
    if (this.closed) return false;
    for (let chunk = readNow(this.up); chunk; chunk = readNow(this.up)) {
      if (chunk.length === 0) return this.close();
      this.pump?.startedAs(parseInt(chunk.toString()));
    }
    this.pump?.poll();
    return true;
  }

  /** The request holds the environment, with its keys. The file itself must stay, as the claim. */
  wipe(): void {
    if (this.wiped || this.closed) return;
    this.wiped = true;
    this.withClaim(truncateSync);
  }

  leave(): void {
    this.leaving.abort(interruption());
  }

  private ping(kind: FrameKind, text?: string): Promise<void> {
    this.send(kind, text);
    return new Promise((resolve) => (this.onPingAnswered = resolve));
  }

  private close(): false {
    if (!this.finished) this.leave();
    this.finished = this.closed = true;
    clearTimeout(this.flushTimer);
    this.pump?.destroy();
    this.down.close();
    // A shell that was interrupted, or slow, has left its description unread.
    if (this.described) this.withClaim(() => rmSync(`${this.base}.prompt`, { force: true }));
    this.withClaim(unlinkSync);
    closeSync(this.up);
    return false;
  }

  /** After a cleaner has emptied the directory, a claim with our number is another asker's. */
  private withClaim(change: (path: string) => void): void {
    try {
      if (fstatSync(this.up).nlink > 0) change(`${this.base}.request`);
    } catch {
      // The cleaner is at work just now.
    }
  }

  private takePending(): string {
    const frames = this.pending + (this.pendingText && frame("stdout", this.pendingText));
    this.pending = this.pendingText = "";
    return frames;
  }

  private flush(): void {
    clearTimeout(this.flushTimer);
    this.flushTimer = undefined;
    const frames = this.takePending();
    if (!frames) return;
    this.lastFlush = performance.now();
    this.down.write(frames);
  }
}
