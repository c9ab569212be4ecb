import { UNATTENDED } from "../claude/engines/engine.ts";
import type { Launch } from "../claude/launch.ts";
import type { Session } from "../claude/session.ts";
import type { TurnListener, TurnResult } from "../claude/turn.ts";
import { Queue } from "../system/waiting.ts";
import { askUntilRead, ClaudeSlot, type Question } from "./claude-slot.ts";
import { withNotes } from "./notes.ts";
import type { Supply } from "./supply/supply.ts";

const RESET_MS = 5000;
const ignore = (): void => {};
export const UNHEARD: TurnListener = {
  text: ignore,
  paragraph: ignore,
  startOver: ignore,
  tool: ignore,
  active: ignore,
  retry: ignore,
  waiting: ignore,
  notice: ignore,
  compacting: ignore,
  nearLimit: ignore,
  denied: ignore,
  decide: () => Promise.resolve(UNATTENDED),
};

/** A warm claude for side questions. It keeps no transcript, and forgets each question before it takes the next. */
export class SideWorker {
  private readonly slot: ClaudeSlot;
  private readonly queue = new Queue();

  constructor(supply: Supply) {
    this.slot = new ClaudeSlot(supply);
  }

  fits(launch: Launch): boolean {
    return this.slot.fits(launch);
  }

  ask(question: Question): Promise<TurnResult> {
    const { message, notes, listener, signal, idleMs } = question;
    const attempt = async (): Promise<TurnResult> => {
      const session = await this.slot.readyFor(question);
      return session.ask(await withNotes(message, notes), listener, signal);
    };
    const answer = this.queue.add(() => askUntilRead(attempt));
    // This is queued at once, so that the next question finds it done.
    void this.queue.add(async () => {
      const isClear = await answer.then((result) => this.forget(result)).catch(() => false);
      if (isClear) this.slot.stopWhenIdle(idleMs);
      else await this.slot.stop("it could not forget its last side question");
    });
    return answer;
  }

  stopClaude(): Promise<void> {
    return this.queue.add(() => this.slot.stop("its side worker was not needed"));
  }

  close(): Promise<void> {
    return this.slot.close();
  }

  /** False if only a new claude would know nothing of the last question. */
  private async forget({ problem, localCommand }: TurnResult): Promise<boolean> {
    const { session } = this.slot;
    if (!session?.alive || this.slot.disposable || problem === "login") return false;
    // A background task would report into the next question, what a command set outlasts /clear, and each question is
    // owed a run of a SessionStart hook for itself.
    return !(session.busy || localCommand || session.hasMoved || session.ranStartHook) && clear(session);
  }
}

/** Only a new id shows that the context is gone. */
async function clear(session: Session): Promise<boolean> {
  const before = session.conversationId;
  if (!before) return true;
  const message = { text: "/clear", literal: false, attachments: [] };
  const { conversationId, problem } = await session.ask(message, UNHEARD, AbortSignal.timeout(RESET_MS));
  return !problem && conversationId !== before;
}
