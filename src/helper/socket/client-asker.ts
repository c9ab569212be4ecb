import { PassThrough, type Readable } from "node:stream";
import type { Answer, FromHelper, Input, Keys, Opening } from "../../protocol/messages.ts";
import type { Asker, Description, KeyListener, Outcome, Program, ProgramEnd, Prompt } from "../../protocol/request.ts";
import { isInForeground } from "../../system/foreground.ts";
import { TIMERS } from "../../system/timers.ts";
import { deferred, onAbort, settlesWithin } from "../../system/waiting.ts";

/** Our own client, as the helper sees it: each method is a message that the client carries out. */
export class ClientAsker implements Asker {
  events: Asker["events"];
  /** What its shell has said of itself with the request. */
  readonly description: Description | undefined;
  private readonly pid: number = 0;
  private input: PassThrough | undefined;
  private onAnswer: ((value: string | undefined) => void) | undefined;
  private onKeys: KeyListener | undefined;
  private keysEnded = Promise.resolve();
  private written = Promise.resolve();

  constructor(
    opening: Opening,
    readonly signal: AbortSignal,
    private readonly write: (reply: FromHelper) => Promise<void>,
  ) {
    onAbort(signal, () => {
      this.onAnswer?.(undefined);
      this.onKeys?.(undefined);
    });
    if (!("request" in opening)) return;
    this.pid = opening.pid;
    this.description = opening.request.commandLine;
    if (opening.events)
      this.events = { text: (text) => this.send({ type: "text", text }), reset: () => this.send({ type: "reset" }) };
  }

  receive(message: Input | Answer | Keys): void {
    if ("answer" in message) this.onAnswer?.(message.answer ?? undefined);
    else if ("keys" in message) this.onKeys?.(message.keys ?? undefined, message.columns);
    else if (message.input === null) this.input?.end();
    else if (this.input?.writable) {
      // The other end sends the next chunk only when asked, so a paused socket never hides that it closed.
      this.input.write(Buffer.from(message.input, "base64"), () => this.send({ type: "more" }));
    }
  }

  accept(): void {
    this.send({ type: "accepted" });
  }

  outlastInterrupt(): void {
    this.send({ type: "grace" });
  }

  finish(outcome: Outcome): void {
    this.send({ type: "done", status: outcome.status, outcome });
  }

  out(text: string): void {
    this.send({ type: "stdout", text });
  }

  err(text: string): void {
    this.send({ type: "stderr", text });
  }

  placed(): void {
    this.send({ type: "placed" });
  }

  inForeground(): boolean {
    return isInForeground(this.pid);
  }

  open(path?: string): Readable {
    this.send({ type: "read", path });
    return (this.input = new PassThrough());
  }

  drained(): Promise<void> {
    return this.written;
  }

  prompt: Asker["prompt"] = (prompt: Prompt, withdrawn: AbortSignal) => {
    const answer = this.exchange({ type: "prompt", prompt });
    return answer.finally(onAbort(withdrawn, () => this.send({ type: "withdraw" })));
  };

  takeKeyboard(listener: KeyListener): void {
    if (this.signal.aborted) return listener(undefined);
    const ended = deferred();
    this.keysEnded = ended.promise;
    this.onKeys = (keys, columns) => {
      if (keys === undefined) this.onKeys = void ended.resolve();
      listener(keys, columns);
    };
    this.send({ type: "keyboard", held: true });
  }

  /** It waits for the keys that are on their way. */
  async releaseKeyboard(): Promise<void> {
    if (this.onKeys) this.send({ type: "keyboard", held: false });
    await settlesWithin(this.keysEnded, TIMERS.obey);
  }

  async runProgram(program: Program): Promise<ProgramEnd> {
    const [status, ...output] = ((await this.exchange({ type: "run", program })) ?? "1").split("\n");
    return { status: Number(status), output: output.join("\n") };
  }

  private send(reply: FromHelper): void {
    this.written = this.write(reply);
  }

  private exchange(reply: FromHelper): Promise<string | undefined> {
    if (this.signal.aborted) return Promise.resolve(undefined);
    this.send(reply);
    return new Promise((resolve) => (this.onAnswer = resolve));
  }
}
