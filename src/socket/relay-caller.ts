import type { Socket } from "node:net";
import { PassThrough, type Readable } from "node:stream";
import type { Caller, Program, Prompt } from "../ask/caller.ts";
import { interruption } from "../system/failure.ts";
import { parseJson } from "../system/lines.ts";
import { onAbort } from "../system/waiting.ts";
import { isInForeground } from "../terminal/foreground.ts";
import { type Downstream, sendLine, upstream } from "./relay-messages.ts";

/** The helper's end of a relay: a caller in another of our processes. */
export class RelayCaller implements Caller {
  private readonly leaving = new AbortController();
  readonly signal = this.leaving.signal;
  events: Caller["events"];
  private readonly socket: Socket;
  private readonly pid: number;
  private input: PassThrough | undefined;
  private onAnswer: ((value: string | undefined) => void) | undefined;
  private written = Promise.resolve();

  constructor(socket: Socket, pid = 0, events = false) {
    this.socket = socket;
    this.pid = pid;
    if (events)
      this.events = { text: (text) => this.send({ type: "text", text }), reset: () => this.send({ type: "reset" }) };
    socket.once("close", () => {
      this.leaving.abort(interruption());
      this.onAnswer?.(undefined);
    });
  }

  receive(line: string): void {
    const message = upstream.safeParse(parseJson(line)).data;
    if (message?.type === "answer") this.onAnswer?.(message.value);
    else if (message?.type === "end") this.input?.end();
    else if (message && this.input?.writable) {
      // The other end sends the next chunk only when asked, so a paused socket never hides that it closed.
      this.input.write(Buffer.from(message.base64, "base64"), () => this.send({ type: "more" }));
    }
  }

  send(message: Downstream): void {
    this.written = sendLine(this.socket, message);
  }

  out(text: string): void {
    this.send({ type: "out", text });
  }

  err(text: string): void {
    this.send({ type: "err", text });
  }

  placed(): void {
    this.send({ type: "placed" });
  }

  inForeground(): boolean {
    return isInForeground(this.pid);
  }

  open(path?: string): Readable {
    this.send({ type: "open", path });
    return (this.input = new PassThrough());
  }

  drained(): Promise<void> {
    return this.written;
  }

  prompt: Caller["prompt"] = (prompt: Prompt, withdrawn: AbortSignal) => {
    const answer = this.exchange({ type: "prompt", prompt });
    return answer.finally(onAbort(withdrawn, () => this.send({ type: "withdraw" })));
  };

  async runProgram(program: Program): Promise<number> {
    return Number((await this.exchange({ type: "run", program })) ?? 1);
  }

  private exchange(message: Downstream): Promise<string | undefined> {
    if (this.signal.aborted) return Promise.resolve(undefined);
    this.send(message);
    return new Promise((resolve) => (this.onAnswer = resolve));
  }
}
