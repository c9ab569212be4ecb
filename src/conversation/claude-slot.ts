import type { Engine, EngineSetup } from "../claude/engines/engine.ts";
import { plainEngine } from "../claude/engines/plain.ts";
import { streamEngine } from "../claude/engines/stream.ts";
import { findClaude, type Launch, type Resume, sameProcess } from "../claude/launch.ts";
import type { Message } from "../claude/message.ts";
import { Session, type SessionObserver, StartFailure } from "../claude/session.ts";
import type { TurnListener } from "../claude/turn.ts";
import { Failure } from "../system/failure.ts";
import { stampOf } from "../system/files.ts";
import { type Choices, withChoices } from "./chosen-settings.ts";

export interface Question {
  launch: Launch;
  message: Message;
  idleMs: number;
  listener: TurnListener;
  signal: AbortSignal;
}

export interface Start {
  launch: Launch;
  signal: AbortSignal;
  listener?: Pick<TurnListener, "notice" | "waiting">;
  resume?: Resume;
  /** What the conversation has set for itself. A running claude has it already, so it is no reason to restart. */
  chosen?: Choices;
  observer?: SessionObserver;
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;
const REFUSED_STREAMING = /input-format|stream-json|streaming input/i;
/** Programs that refused streaming input, each as it was then, since an update may cure it. */
const plainOnly = new Map<string, { announced: boolean }>();

/** Holds at most one claude: starts it, judges whether it still fits, and stops it when idle. */
export class ClaudeSlot {
  session: Session | undefined;
  /** The process takes one question only. */
  disposable = false;
  private launch: Launch | undefined;
  private program = "";
  private closed = false;
  private idleTimer: NodeJS.Timeout | undefined;
  private stopping: Promise<unknown> = Promise.resolve();

  fits(launch: Launch): boolean {
    return (
      this.launch !== undefined &&
      this.session?.alive === true &&
      sameProcess(this.launch, launch) &&
      !this.outdated(launch)
    );
  }

  async start(start: Start): Promise<Session> {
    try {
      return await this.startOnce(start);
    } catch (error) {
      if (!(error instanceof StartFailure)) throw error;
      const program = programOf(start.launch);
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
    this.idleTimer = setTimeout(check, Math.min(idleMs, LONGEST_TIMER_MS), this.session.busy).unref();
  }

  async stop(): Promise<void> {
    this.holdOpen();
    const { session } = this;
    this.session = undefined;
    if (session) this.stopping = session.stop();
    await this.stopping;
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.stop();
  }

  /** An update is not worth the end of a background task, and in the middle of one there may be no claude to find. */
  private outdated(launch: Launch): boolean {
    try {
      return programOf(launch) !== this.program && !this.session?.busy;
    } catch {
      return false;
    }
  }

  private async startOnce({ launch, signal, listener, resume, chosen, observer }: Start): Promise<Session> {
    await this.stop();
    listener?.waiting("for claude to start");
    [this.launch, this.program] = [launch, programOf(launch)];
    const plain = plainOnly.get(this.program);
    if (plain && !plain.announced && listener) {
      plain.announced = true;
      listener.notice("this claude refuses streaming input, so each question starts its own `claude -p`");
    }
    const create = plain ? plainEngine : await engineFor(launch);
    if (this.closed) throw new Failure("the conversation was closed");
    signal.throwIfAborted();
    const session = (this.session = new Session(create, withChoices(launch, chosen), resume, observer));
    this.disposable = launch.engine === "cold" || plain !== undefined;
    try {
      await session.started(signal);
    } catch (error) {
      await this.stop();
      throw error;
    }
    return session;
  }
}

function programOf(launch: Launch): string {
  const path = findClaude(launch);
  return `${path} ${stampOf(path)}`;
}

async function engineFor(launch: Launch): Promise<(setup: EngineSetup) => Engine> {
  if (launch.engine !== "sdk") return streamEngine;
  const { loadSdk, sdkEngine } = await import("../claude/engines/sdk.ts");
  const sdk = await loadSdk(launch);
  return (setup) => sdkEngine(sdk, setup);
}
