import { Changes } from "../claude/changes.ts";
import type { Engine, EngineSetup } from "../claude/engines/engine.ts";
import { plainEngine } from "../claude/engines/plain.ts";
import { streamEngine } from "../claude/engines/stream.ts";
import { type Launch, programStamp } from "../claude/launch.ts";
import { refreshLockOf } from "../claude/login-refresh.ts";
import type { Message } from "../claude/message.ts";
import { Session, type SessionObserver, StartFailure } from "../claude/session.ts";
import type { TurnListener } from "../claude/turn.ts";
import { Failure } from "../system/failure.ts";
import { timerFor } from "../system/waiting.ts";
import { withChoices } from "./chosen-settings.ts";
import type { Lineup } from "./lineup.ts";
import { type Application, type Place, takePlace } from "./places.ts";
import type { Need } from "./standby.ts";

export interface Question {
  launch: Launch;
  message: Message;
  idleMs: number;
  /** The directory of places.ts, where a claude that is started for the next question needs one. */
  places?: string;
  listener: TurnListener;
  signal: AbortSignal;
}

export interface Start extends Need {
  signal: AbortSignal;
  listener?: Pick<TurnListener, "notice" | "waiting" | "prepare">;
  observer?: SessionObserver;
  /** No question waits for this claude, so it needs a place. */
  unasked?: Application;
}

const REFUSED_STREAMING = /input-format|stream-json|streaming input/i;
/** Programs that refused streaming input, each as it was then, since an update may cure it. */
const plainOnly = new Map<string, { announced: boolean }>();

/**
 * Holds at most one claude, and gets it in the cheapest way that is right: the running one, changed in place if need
 * be; one that was started ahead; or a new one. It stops that claude when idle.
 */
export class ClaudeSlot {
  session: Session | undefined;
  /** The process takes one question only. */
  disposable = false;
  private readonly lineup: Lineup | undefined;
  private changes: Changes | undefined;
  /** Until claude is first asked. */
  private place: Place | undefined;
  private program = "";
  private closed = false;
  private idleTimer: NodeJS.Timeout | undefined;
  private stopping: Promise<unknown> = Promise.resolve();

  constructor(lineup?: Lineup) {
    this.lineup = lineup;
  }

  /** Whether the running claude can serve this launch, as far as can be told without asking it. */
  fits(launch: Launch): boolean {
    const { session, changes } = this;
    if (!session?.alive || !changes?.canReach(launch)) return false;
    // Neither an update nor new instructions are worth the end of a background task.
    return session.busy || !(changes.isStale(launch) || this.isUpdated(launch));
  }

  /** The running claude, ready for this launch. Undefined if that takes another. */
  async reuse({
    launch,
    unasked,
    listener,
  }: Pick<Start, "launch" | "unasked" | "listener">): Promise<Session | undefined> {
    const { session, changes } = this;
    if (!this.fits(launch)) return undefined;
    // The question may yet need something else, and changing the model leaves a note in the conversation.
    if (unasked) return session;
    const reached = this.place?.leave() !== false && (await changes?.reach(launch));
    if (reached && !(session?.busy && changes?.isStale(launch))) return session;
    if (reached && (await changes?.applyRules(launch))) {
      if (!session?.hasMoved)
        listener?.notice(
          "claude has its new permission rules, and gets other changes once its background task has ended",
        );
      return session;
    }
    await this.stop();
    return undefined;
  }

  /** A background task can start a turn at any time, and that must not have what its question was granted. */
  async endGrant(): Promise<void> {
    if (this.changes && !(await this.changes.endGrant())) await this.stop();
  }

  async start(start: Start): Promise<Session> {
    try {
      return await this.startOnce(start);
    } catch (error) {
      if (!(error instanceof StartFailure)) throw error;
      const program = programStamp(start.launch);
      if (REFUSED_STREAMING.test(error.message) && !plainOnly.has(program))
        plainOnly.set(program, { announced: false });
      else if (!error.killed) throw error;
      return this.startOnce(start);
    }
  }

  holdOpen(): void {
    clearTimeout(this.idleTimer);
  }

  stopWhenIdle(idleMs: number): void {
    this.holdOpen();
    if (idleMs === 0 || !this.session) return;
    const check = (wasBusy: boolean): void => {
      // The idle time counts from the end of background work, however short it is.
      const busy = this.session?.busy ?? false;
      if (busy) this.idleTimer = setTimeout(check, Math.min(idleMs, 1000), true).unref();
      else if (wasBusy) this.stopWhenIdle(idleMs);
      else void this.stop();
    };
    this.idleTimer = timerFor(idleMs, check.bind(undefined, this.session.busy));
  }

  async stop(): Promise<void> {
    this.holdOpen();
    const { session, place } = this;
    this.session = this.changes = this.place = undefined;
    if (session) this.stopping = session.stop().then(() => place?.leave());
    await this.stopping;
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.stop();
  }

  private isUpdated(launch: Launch): boolean {
    try {
      return programStamp(launch) !== this.program;
    } catch {
      // In the middle of an update there may be no claude to find.
      return false;
    }
  }

  private async startOnce(start: Start): Promise<Session> {
    const { launch, listener } = start;
    await this.stop();
    listener?.waiting("for claude to start");
    this.program = programStamp(launch);
    const plain = plainOnly.get(this.program);
    if (plain && !plain.announced && listener) {
      plain.announced = true;
      listener.notice("this claude refuses streaming input, so each question starts its own `claude -p`");
    }
    this.disposable = launch.engine === "cold" || plain !== undefined;
    try {
      return (await this.release(start)) ?? (await this.spawn(plain ? plainEngine : await engineFor(launch), start));
    } catch (error) {
      await this.stop();
      throw error;
    }
  }

  /** Whatever goes wrong with a claude that was started ahead, a new one may still work, or else will say why not. */
  private async release(start: Start): Promise<Session | undefined> {
    this.throwIfUnwanted(start);
    const standby = this.lineup?.take(start);
    if (!standby) return undefined;
    [this.session, this.place] = [standby.session, standby.place];
    try {
      if (start.unasked ? this.place?.release() : this.place?.leave()) {
        this.changes = new Changes(standby.session, standby.startingPoint(start));
        await untilStarted(standby.release(start, start.observer), start);
        if (await this.reuse(start)) return standby.session;
      }
    } catch (error) {
      if (!(error instanceof StartFailure)) throw error;
    }
    await this.stop();
    return undefined;
  }

  private async spawn(create: (setup: EngineSetup) => Engine, start: Start): Promise<Session> {
    const { launch, resume, chosen, observer, unasked } = start;
    const begin = (): Session => {
      this.throwIfUnwanted(start);
      return (this.session = new Session(create, withChoices(launch, chosen), resume, observer));
    };
    if (unasked) this.place = await takePlace(unasked, refreshLockOf(launch.env), () => begin().process);
    else begin();
    const { session } = this;
    if (!session) throw new Failure("enough claudes have been started ahead");
    this.changes = new Changes(session, launch);
    await untilStarted(session, start);
    if (session.isOldRelease && launch.engine === "warm") this.lineup?.noteOldRelease(launch);
    return session;
  }

  private throwIfUnwanted({ signal }: Start): void {
    if (this.closed) throw new Failure("the conversation was closed");
    signal.throwIfAborted();
  }
}

async function untilStarted(session: Session, { signal, listener }: Start): Promise<void> {
  await Promise.all([session.started(signal), listener?.prepare?.()]);
}

async function engineFor(launch: Launch): Promise<(setup: EngineSetup) => Engine> {
  if (launch.engine !== "sdk") return streamEngine;
  const { loadSdk, sdkEngine } = await import("../claude/engines/sdk.ts");
  const sdk = await loadSdk(launch);
  return (setup) => sdkEngine(sdk, setup);
}
