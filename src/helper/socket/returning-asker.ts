import type { Readable } from "node:stream";
import type { Asker, Description, KeyListener, Outcome, Program, ProgramEnd } from "../../protocol/request.ts";
import { interruption } from "../../system/failure.ts";
import { onAbort } from "../../system/waiting.ts";
import type { Tickets } from "../tickets.ts";
import type { ClientAsker } from "./client-asker.ts";

/**
 * A shell with no coprocess can do nothing while it waits for the client. So to ask it something, we end the client
 * with a ticket, and the shell runs another with its answer. To the question, all those clients are one asker.
 */
export class ReturningAsker implements Asker {
  private readonly leaving = new AbortController();
  readonly signal = this.leaving.signal;
  /** What is to be written once a client is back. It is undefined while there is one. */
  private owed: (() => void)[] | undefined;
  private hasGrace = false;
  private stopFollowing: () => void;

  constructor(
    private client: ClientAsker,
    private readonly tickets: Tickets,
  ) {
    this.stopFollowing = this.follow();
  }

  async describeShell(name = ""): Promise<Description | undefined> {
    const { client } = this;
    if (this.signal.aborted || (!name && client.description?.prompt !== undefined)) return client.description;
    this.stopFollowing();
    const owed: (() => void)[] = (this.owed = []);
    const next = await this.tickets.expect((ticket) => client.finish({ status: 0, describe: `${ticket} ${name}` }));
    if (!next) return void this.leaving.abort(interruption());
    next.accept();
    if (this.hasGrace) next.outlastInterrupt();
    this.client = next;
    this.stopFollowing = this.follow();
    this.owed = undefined;
    for (const write of owed) write();
    return next.description;
  }

  out(text: string): void {
    this.whenBack(() => this.client.out(text));
  }

  err(text: string): void {
    this.whenBack(() => this.client.err(text));
  }

  finish(outcome: Outcome): void {
    this.whenBack(() => this.client.finish(outcome));
  }

  inForeground(): boolean {
    return this.client.inForeground();
  }

  open(path?: string): Readable {
    return this.client.open(path);
  }

  drained(): Promise<void> {
    return this.client.drained();
  }

  outlastInterrupt(): void {
    this.hasGrace = true;
    this.client.outlastInterrupt();
  }

  placed(): void {
    this.client.placed();
  }

  prompt: Asker["prompt"] = async (prompt, withdrawn) => this.client.prompt?.(prompt, withdrawn);

  takeKeyboard(listener: KeyListener): void {
    this.client.takeKeyboard(listener);
  }

  releaseKeyboard(): Promise<void> {
    return this.client.releaseKeyboard();
  }

  runProgram(program: Program): Promise<ProgramEnd> {
    return this.client.runProgram(program);
  }

  private follow(): () => void {
    const { signal } = this.client;
    return onAbort(signal, () => this.leaving.abort(signal.reason));
  }

  private whenBack(write: () => void): void {
    if (this.owed) this.owed.push(write);
    else write();
  }
}
