import { perform } from "../ask/operations.ts";
import { ShellSession } from "../ask/session/shell-session.ts";
import type { Borrow } from "../protocol/messages.ts";
import type { Request } from "../protocol/request.ts";
import { confinement } from "../system/confinement.ts";
import { STATUS } from "../system/failure.ts";
import { buildStamp } from "../system/package-root.ts";
import type { ClientAsker } from "./socket/client-asker.ts";

/** Answers `cc-shell ask` below the shell. It shares the shell's side workers, and nothing else. */
export class OneOffs {
  private readonly lender: ShellSession;
  private readonly build = buildStamp();
  private readonly running = new Map<ShellSession, Promise<void>>();

  constructor(lender: ShellSession) {
    this.lender = lender;
  }

  get busy(): boolean {
    return this.running.size > 0;
  }

  /**
   * Another copy of cc-shell, or this one after an upgrade, answers with its own code. So does one under a `ulimit`,
   * a `nice` or a sandbox, which a child of ours would escape.
   */
  offer({ borrow: theirs }: Borrow, asker: ClientAsker): void {
    asker.finish({ status: theirs === `${this.build} ${confinement()}` ? STATUS.answered : STATUS.failed });
  }

  serve(request: Request, asker: ClientAsker): void {
    const session = new ShellSession({ lender: this.lender });
    const served = perform(session, request, asker).then(async (outcome) => {
      // First, so that the next one-off finds the worker back.
      await session.close();
      asker.finish(outcome);
      await asker.drained();
      this.running.delete(session);
    });
    this.running.set(session, served);
  }

  async close(): Promise<void> {
    await Promise.all([...this.running.keys()].map((session) => session.close()));
  }

  async finished(): Promise<void> {
    await Promise.all(this.running.values());
  }
}
