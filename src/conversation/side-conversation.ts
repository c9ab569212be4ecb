import type { Message } from "../claude/message.ts";
import type { Session } from "../claude/session.ts";
import type { TurnResult } from "../claude/turn.ts";
import { askUntilRead, ClaudeSlot, type Question } from "./claude-slot.ts";
import { withNotes } from "./notes.ts";
import type { Supply } from "./supply/supply.ts";

/** Side questions that remember each other. There is no transcript, so a new claude must be told what came before. */
export class SideConversation {
  private readonly slot: ClaudeSlot;
  /** The claude that has heard every turn. */
  private informed: Session | undefined;

  constructor(supply: Supply) {
    this.slot = new ClaudeSlot(supply);
  }

  /** One at a time. A new claude gets `opening` in place of the question's message, and only it gets the notes. */
  ask(question: Question, opening: () => Message): Promise<TurnResult> {
    const { message, notes, listener, signal, idleMs } = question;
    return askUntilRead(async () => {
      const session = await this.slot.readyFor(question);
      const sent = session === this.informed ? message : await withNotes(opening(), notes);
      const result = await session.ask(sent, listener, signal);
      this.informed = session;
      // claude would merge a question that failed into the next one.
      if (result.problem || this.slot.disposable) await this.startOver();
      else this.slot.stopWhenIdle(idleMs);
      return result;
    });
  }

  /** A new process also gives back the memory that the old one has grown to. */
  startOver(): Promise<void> {
    return this.slot.stop("its side conversation starts over");
  }

  close(): Promise<void> {
    return this.slot.close();
  }
}
