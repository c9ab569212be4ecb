import { UNATTENDED } from "../claude/engines/engine.ts";
import type { Launch } from "../claude/launch.ts";
import type { Session } from "../claude/session.ts";
import type { TurnListener, TurnResult } from "../claude/turn.ts";
import { NEVER, Queue } from "../system/waiting.ts";
import { type Question, ClaudeSlot } from "./claude-slot.ts";
import type { Keeping, Lineup } from "./lineup.ts";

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
  private readonly lineup: Lineup | undefined;
  private readonly queue = new Queue();
  private launch: Launch | undefined;
  private clearsInPlace = true;

  constructor(lineup?: Lineup) {
    this.slot = new ClaudeSlot(lineup);
    this.lineup = lineup;
  }

  /** Whether it is warm for this launch, or about to be. */
  suits(launch: Launch): boolean {
    return this.launch?.model === launch.model && this.slot.fits(launch);
  }

  /** Gets claude ready without an API call. */
  warm(launch: Launch, keeping: Keeping): Promise<void> {
    return this.queue.add(async () => {
      const suited = this.suits(launch);
      this.launch = launch;
      if (!suited) await this.slot.start({ launch, signal: NEVER, unasked: keeping });
      this.slot.stopWhenIdle(keeping.idleMs);
    });
  }

  ask({ launch, message, listener, signal, idleMs, places }: Question): Promise<TurnResult> {
    const attempt = async (): Promise<TurnResult> => {
      this.slot.holdOpen();
      const warm = this.suits(launch) ? await this.slot.reuse({ launch }) : undefined;
      this.launch = launch;
      const session = warm ?? (await this.slot.start({ launch, listener, signal }));
      await session.useMode(launch);
      const result = await session.ask(message, listener, signal);
      return result.unread && warm ? attempt() : result;
    };
    const answer = this.queue.add(attempt);
    // Right away, so that the next question finds it done.
    void this.queue.add(async () => {
      const unasked = places === undefined ? undefined : { directory: places, likely: false, idleMs };
      await this.forget(await answer.catch(() => ({})), unasked).catch(() => this.slot.stop());
      this.slot.stopWhenIdle(idleMs);
    });
    return answer;
  }

  rest(): Promise<void> {
    return this.queue.add(() => this.slot.stop());
  }

  close(): Promise<void> {
    return this.slot.close();
  }

  private async forget({ problem, localCommand: ranCommand }: Partial<TurnResult>, unasked?: Keeping): Promise<void> {
    const { session } = this.slot;
    if (!this.launch || !session?.alive || this.slot.disposable || problem === "login") return this.slot.stop();
    // A background task would report into the next question's context, and what a command set outlasts /clear.
    const keepsSomething = session.busy || ranCommand || session.hasMoved || session.ranStartHook;
    const cleared = this.clearsInPlace && !keepsSomething && (await this.clear(session));
    if (session.ranStartHook) {
      // Each question gets a run of that hook for itself, and no sooner than it is asked.
      await this.slot.stop();
      if (unasked) await this.lineup?.add({ launch: this.launch, ...unasked });
    } else if (!cleared) await this.slot.start({ launch: this.launch, signal: NEVER, unasked });
  }

  /** Older releases do not know /clear and keep the context, so only a changed id counts. */
  private async clear(session: Session): Promise<boolean> {
    const before = session.conversationId;
    if (!before) return true;
    const clear = { text: "/clear", literal: false, attachments: [] };
    const { conversationId, problem } = await session.ask(clear, UNHEARD, AbortSignal.timeout(RESET_MS));
    if ((!problem || problem === "command") && conversationId === before) this.clearsInPlace = false;
    return !problem && conversationId !== before;
  }
}
