import { randomUUID } from "node:crypto";
import type { Prompt, Request } from "../ask/caller.ts";
import type { RelayCaller } from "../socket/relay-caller.ts";
import { onAbort } from "../system/waiting.ts";

/** A shell that is stopped never starts the process. */
const ARRIVAL_MS = 10_000;

/**
 * The helper has no terminal. When it needs one, it gives the shell a ticket, and the shell runs `attend` with it
 * in the foreground; that process connects to us and does the talking.
 */
export class Attendance {
  private readonly expected = new Map<string, (attendant: RelayCaller | undefined) => void>();

  arrive(ticket: string, attendant: RelayCaller): void {
    const greet = this.expected.get(ticket);
    if (greet) greet(attendant);
    else attendant.send({ type: "outcome", outcome: { status: 0 } });
  }

  async prompt(summon: (ticket: string) => void, prompt: Prompt, withdrawn: AbortSignal): Promise<string | undefined> {
    const attendant = await this.expect(summon, withdrawn);
    const answer = await attendant?.prompt?.(prompt, withdrawn);
    attendant?.send({ type: "outcome", outcome: { status: 0 } });
    return answer;
  }

  /** Returns the ticket of a process that will make this request again, with the terminal as its own. */
  handOver(request: Request): string {
    let issued = "";
    void this.expect((ticket) => (issued = ticket)).then((attendant) => attendant?.send({ type: "request", request }));
    return issued;
  }

  private expect(summon: (ticket: string) => void, withdrawn?: AbortSignal): Promise<RelayCaller | undefined> {
    const ticket = randomUUID();
    return new Promise((resolve) => {
      const settle = (attendant?: RelayCaller): void => {
        clearTimeout(timer);
        this.expected.delete(ticket);
        resolve(attendant);
      };
      const timer = setTimeout(settle, ARRIVAL_MS);
      this.expected.set(ticket, settle);
      if (withdrawn) onAbort(withdrawn, () => settle());
      summon(ticket);
    });
  }
}
