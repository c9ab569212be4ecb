import { once } from "node:events";
import type { KeyListener, Prompt } from "../protocol/request.ts";
import type { ShellRequest } from "../protocol/shell-request.ts";
import { inForegroundNow, shellInForeground } from "../system/foreground.ts";
import { sendSignal } from "../system/processes.ts";
import { onAbort, settlesWithin } from "../system/waiting.ts";
import type { Channel } from "./channel.ts";
import type { ClientAsker } from "./socket/client-asker.ts";
import type { Tickets } from "./tickets.ts";

const LEAVING_MS = 100;
const WAKING_MS = 100;

/**
 * The terminal of a shell on the fast path, which runs the client for one prompt, or for as long as we hold the
 * keyboard. The shell reads no frames meanwhile, so what is written then goes through that client.
 */
export class LentTerminal {
  private holder: Promise<ClientAsker | undefined> | undefined;
  private client: ClientAsker | undefined;
  /** What is to be written once the client has come. */
  private owed: (() => void)[] | undefined;

  constructor(
    private readonly channel: Channel,
    private readonly request: ShellRequest,
    private readonly tickets: Tickets,
  ) {}

  write(kind: "stdout" | "stderr", text: string): void {
    if (this.owed) this.owed.push(() => this.write(kind, text));
    // The keyboard is taken only where both are the terminal, and of the two the client has only stderr.
    else if (this.client) this.client.err(text);
    else this.channel.send(kind, text);
  }

  async prompt(prompt: Prompt, withdrawn: AbortSignal): Promise<string | undefined> {
    const holder = await this.holder;
    const client = holder ?? (await this.summon(withdrawn));
    if (!client) return undefined;
    const answer = await client.prompt?.(prompt, withdrawn);
    if (!holder) client.finish({ status: 0 });
    // After Ctrl+C, claude should hear of the interrupt, and not go on from a denial.
    const { signal } = this.channel;
    if (answer === undefined && !signal.aborted) await settlesWithin(once(signal, "abort"), LEAVING_MS);
    return answer;
  }

  takeKeyboard(listener: KeyListener): void {
    const owed: (() => void)[] = (this.owed = []);
    this.holder = this.summon(this.channel.signal).then((client) => {
      this.client = client;
      this.owed = undefined;
      for (const write of owed) write();
      if (!client) return void listener(undefined);
      // The shell may hear of Ctrl+C only once the client has ended.
      onAbort(client.signal, () => this.channel.leave());
      client.outlastInterrupt();
      client.takeKeyboard(listener);
      return client;
    });
  }

  async releaseKeyboard(): Promise<void> {
    const client = await this.holder;
    await client?.releaseKeyboard();
    client?.finish({ status: 0 });
    this.holder = this.client = undefined;
  }

  private async summon(withdrawn: AbortSignal): Promise<ClientAsker | undefined> {
    const { request, channel, tickets } = this;
    const inForeground = (): boolean => shellInForeground(request);
    if (!(await inForegroundNow({ inForeground })) || withdrawn.aborted) return undefined;
    const arrival = tickets.expect((ticket) => channel.send("prompt", ticket), withdrawn);
    if (!request.interactive) return arrival;
    // Node cannot ignore Ctrl+Z while it starts, and in the shell's own process group nobody else would wake the client.
    const timer = setInterval(() => sendSignal(-request.owner, "SIGCONT"), WAKING_MS);
    return arrival.finally(() => clearInterval(timer));
  }
}
