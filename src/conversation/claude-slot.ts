import { learnFromFailure, takesOneQuestion } from "../claude/engines/choose.ts";
import type { Launch } from "../claude/launch.ts";
import type { Message } from "../claude/message.ts";
import { type Session, type SessionObserver, StartFailure } from "../claude/session.ts";
import type { TurnListener, TurnResult } from "../claude/turn.ts";
import { Failure } from "../system/failure.ts";
import { log } from "../system/log.ts";
import { timerFor } from "../system/waiting.ts";
import type { InputFolder } from "./input-folders.ts";
import type { Note } from "./notes.ts";
import type { Claude } from "./supply/claude.ts";
import { fitOf, type Need } from "./supply/fit.ts";
import { misfitOf } from "./supply/misfit.ts";
import type { Supply } from "./supply/supply.ts";

export interface Question {
  launch: Launch;
  message: Message;
  notes: Note[];
  idleMs: number;
  listener: TurnListener;
  signal: AbortSignal;
  /** Where text of its own may be, which a conversation then keeps. */
  inputs?: InputFolder;
}

/** Whoever waits for a claude to start. */
export interface Waiting {
  signal: AbortSignal;
  listener: Pick<TurnListener, "notice" | "waiting" | "prepare">;
}

/** Holds the claude that a conversation or a side worker is using, and stops it when it is idle. */
export class ClaudeSlot {
  /** The process takes one question only. */
  disposable = false;
  /** Why the last claude but one had to go, and when the next took its place. */
  lastRestart: { reason: string; at: Date } | undefined;
  private whyStopped: string | undefined;
  private claude: Claude | undefined;
  private closed = false;
  private idleTimer: NodeJS.Timeout | undefined;
  private stopping: Promise<unknown> = Promise.resolve();

  constructor(private readonly supply: Supply) {}

  get session(): Session | undefined {
    return this.claude?.session;
  }

  /** Whether its claude can serve this launch, as far as can be told without asking it. */
  fits(launch: Launch): boolean {
    const fit = this.claude && fitOf(this.claude, { launch });
    // Neither an update nor new instructions are worth the end of a background task.
    return fit === "fits" || (fit === "stale" && this.session?.busy === true);
  }

  /** Its claude, changed in place to suit this launch. Undefined if that takes another. */
  async reuse(launch: Launch, listener: Waiting["listener"]): Promise<Session | undefined> {
    const { claude } = this;
    if (!claude || !this.fits(launch)) return undefined;
    const { session, changes } = claude;
    const isStale = session.busy && fitOf(claude, { launch }) === "stale";
    if (!(await changes.reach(launch)) || (isStale && !(await changes.applyRules(launch)))) return undefined;
    if (isStale && !session.hasMoved)
      listener.notice("claude has its new permission rules, and gets other changes once its background task has ended");
    return session;
  }

  /** For a side question, which has nothing to resume: its claude if that can serve, or else a new one. */
  async readyFor(question: Question): Promise<Session> {
    const { launch, listener } = question;
    this.cancelIdleStop();
    const session = (await this.reuse(launch, listener)) ?? (await this.start({ launch }, question));
    await session.useMode(launch);
    return session;
  }

  /** For a claude that `reuse` has turned down, or would. */
  whyUnfit(launch: Launch): string {
    return (this.claude && misfitOf(this.claude, launch)) ?? "claude did not take a change in place";
  }

  /** Replaces its claude with another from the supply. */
  async start(need: Need, waiting: Waiting, observer: SessionObserver = {}, isRetry = false): Promise<Session> {
    const { signal, listener } = waiting;
    await this.stop(this.whyUnfit(need.launch));
    listener.waiting("for claude to start");
    this.throwIfUnwanted(signal);
    this.disposable = takesOneQuestion(need.launch);
    const { session, changes, wasStartedAhead } = (this.claude = await this.supply.take(need));
    session.observer = observer;
    this.noteStart(need, this.claude);
    try {
      this.throwIfUnwanted(signal);
      await Promise.all([session.started(signal), listener.prepare?.()]);
      if (!wasStartedAhead || (await changes.reach(need.launch))) return session;
    } catch (error) {
      await this.stop(signal.aborted ? "its start was interrupted" : "its start failed");
      if (!(error instanceof StartFailure)) throw error;
      if (learnFromFailure(need.launch, error.message))
        listener.notice("this claude refuses streaming input, so each question starts its own `claude -p`");
      else if (!wasStartedAhead && (isRetry || !error.killed)) throw error;
    }
    // Whatever went wrong with a claude that was started ahead, a new one may still work, or else will say why not.
    return this.start(need, waiting, observer, !wasStartedAhead);
  }

  /** A background task can start a turn at any time, and that must not have what its question was granted. */
  async endGrant(): Promise<void> {
    if (this.claude && !(await this.claude.changes.endGrant()))
      await this.stop("the tools allowed for one question could not be taken back");
  }

  cancelIdleStop(): void {
    clearTimeout(this.idleTimer);
  }

  stopWhenIdle(idleMs: number): void {
    this.cancelIdleStop();
    if (idleMs === 0 || !this.session) return;
    const check = (wasBusy: boolean): void => {
      // The idle time counts from the end of background work, however short it is.
      const busy = this.session?.busy ?? false;
      if (busy) this.idleTimer = setTimeout(check, Math.min(idleMs, 1000), true).unref();
      else if (wasBusy) this.stopWhenIdle(idleMs);
      else void this.stop("it was idle");
    };
    this.idleTimer = timerFor(idleMs, check.bind(undefined, this.session.busy));
  }

  /** `why` is a clause for /status and the log. */
  async stop(why: string): Promise<void> {
    this.cancelIdleStop();
    const { session } = this;
    if (session) {
      this.whyStopped = session.alive || this.disposable ? why : "it had exited, or been killed";
      log(`claude ${session.process?.pid ?? "that ran last"} is let go: ${this.whyStopped}`);
      this.stopping = session.stop();
    }
    this.claude = undefined;
    await this.stopping;
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.stop("its conversation or its shell was closed");
  }

  private noteStart({ launch, resume }: Need, { session, wasStartedAhead }: Claude): void {
    if (this.whyStopped) this.lastRestart = { reason: this.whyStopped, at: new Date() };
    const first = launch.side ? "a side question needs one" : `a conversation ${resume ? "is resumed" : "begins"}`;
    const how = wasStartedAhead ? "was started ahead, and is taken" : "starts";
    log(`claude ${session.process?.pid ?? `on the ${launch.engine} engine`} ${how}: ${this.whyStopped ?? first}`);
  }

  private throwIfUnwanted(signal: AbortSignal): void {
    if (this.closed) throw new Failure("the conversation was closed");
    signal.throwIfAborted();
  }
}

/** A claude may have been killed while idle, without the news having reached us when we wrote to it. */
export async function askUntilRead(attempt: () => Promise<TurnResult>): Promise<TurnResult> {
  const result = await attempt();
  return result.unread ? attempt() : result;
}
