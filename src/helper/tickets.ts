import { randomUUID } from "node:crypto";
import { onAbort } from "../system/waiting.ts";
import type { ClientAsker } from "./socket/client-asker.ts";

/** A shell that is stopped never starts the client. */
const ARRIVAL_MS = 10_000;

/**
 * The helper has no terminal. When it needs one, it gives the shell a ticket, and the shell runs the client with
 * it in the foreground; that connects to us and does the talking.
 */
export class Tickets {
  private readonly expected = new Map<string, (client: ClientAsker | undefined) => void>();

  expects(ticket: string): boolean {
    return this.expected.has(ticket);
  }

  arrive(ticket: string, client: ClientAsker): void {
    const greet = this.expected.get(ticket);
    if (greet) greet(client);
    else client.finish({ status: 0 });
  }

  /** Resolves to the client that comes with the ticket, which the caller must then finish. */
  expect(summon: (ticket: string) => void, withdrawn?: AbortSignal): Promise<ClientAsker | undefined> {
    const ticket = randomUUID();
    return new Promise((resolve) => {
      const settle = (client?: ClientAsker): void => {
        clearTimeout(timer);
        this.expected.delete(ticket);
        resolve(client);
      };
      const timer = setTimeout(settle, ARRIVAL_MS);
      this.expected.set(ticket, settle);
      if (withdrawn) onAbort(withdrawn, () => settle());
      summon(ticket);
    });
  }
}
