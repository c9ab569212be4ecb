import { type Launch, programStamp } from "../claude/launch.ts";
import { refreshLockOf } from "../claude/login-refresh.ts";
import type { ProcessId } from "../system/processes.ts";
import { sleep, timerFor } from "../system/waiting.ts";
import { TIMERS } from "../system/timers.ts";
import { type Application, PLACES, takePlace } from "./places.ts";
import { holdFor, type Need, Standby } from "./standby.ts";

/** How a claude is kept that nobody has asked anything. */
export interface Keeping extends Application {
  idleMs: number;
}

export type Wish = Need & Keeping;

/** The claudes that a shell has started ahead, and that belong to no conversation or worker yet. */
export class Lineup {
  /** Each with the timer of its idle stop. */
  private readonly waiting = new Map<Standby, NodeJS.Timeout | undefined>();
  private readonly stopping = new Set<Promise<void>>();
  /** A program and a hold that it does not know. */
  private readonly unknownHolds = new Set<string>();
  private closed = false;

  /** Makes the first few of these the lineup, and starts them one at a time, so that the shell stays quick. */
  async arrange(wishes: Wish[], signal: AbortSignal): Promise<void> {
    const wanted = wishes.filter((wish) => this.canHold(wish)).slice(0, PLACES);
    const unwanted = [...this.waiting.keys()].filter((standby) => !wanted.some((wish) => standby.suits(wish)));
    await Promise.all(unwanted.map((standby) => this.dismiss(standby)));
    for (const wish of wanted) if (!signal.aborted && (await this.add(wish))) await sleep(TIMERS.ahead);
  }

  /** True if it started a process. */
  async add(wish: Wish): Promise<boolean> {
    const present = this.find(wish);
    if (present) this.stopWhenIdle(present, wish.idleMs);
    if (present || !this.canHold(wish)) return false;
    let standby: Standby | undefined;
    try {
      const start = (): ProcessId | undefined =>
        this.closed || this.find(wish) ? undefined : (standby = new Standby(wish)).session.process;
      const place = await takePlace(wish, refreshLockOf(wish.launch.env), start, holdFor(wish) === "initialize");
      if (standby) standby.place = place;
    } finally {
      if (standby) this.watch(standby, wish);
    }
    return standby !== undefined;
  }

  /** The caller takes over the process and its place. */
  take(need: Need): Standby | undefined {
    const standby = this.find(need);
    if (standby) this.forget(standby);
    return standby;
  }

  /** Spares an older release the starts that would show it. */
  noteOldRelease(launch: Launch): void {
    for (const hold of ["claim", "initialize"]) this.unknownHolds.add(`${programStamp(launch)} ${hold}`);
  }

  async clear(): Promise<void> {
    await Promise.all([...this.stopping, ...[...this.waiting.keys()].map((standby) => this.dismiss(standby))]);
  }

  close(): Promise<void> {
    this.closed = true;
    return this.clear();
  }

  private find(need: Need): Standby | undefined {
    return [...this.waiting.keys()].find((standby) => standby.suits(need));
  }

  private canHold(need: Need): boolean {
    // Even a held claude runs a login command, which may be a project's, or ask for a fingerprint.
    return (
      need.launch.engine === "warm" && need.launch.runsCommands !== "to log in" && !this.unknownHolds.has(holdKey(need))
    );
  }

  private watch(standby: Standby, wish: Wish): void {
    const key = holdKey(wish);
    this.stopWhenIdle(standby, wish.idleMs);
    if (!standby.place || this.closed) void this.dismiss(standby);
    void standby.session.ended.then(({ stderr }) => {
      if (/unknown option/.test(stderr)) this.unknownHolds.add(key);
      if (this.waiting.has(standby)) void this.dismiss(standby);
    });
  }

  private stopWhenIdle(standby: Standby, idleMs: number): void {
    this.forget(standby);
    this.waiting.set(standby, idleMs ? timerFor(idleMs, () => void this.dismiss(standby)) : undefined);
  }

  private forget(standby: Standby): void {
    clearTimeout(this.waiting.get(standby));
    this.waiting.delete(standby);
  }

  private async dismiss(standby: Standby): Promise<void> {
    this.forget(standby);
    const stopped = standby.session.stop();
    this.stopping.add(stopped);
    await stopped;
    this.stopping.delete(stopped);
    standby.place?.leave();
  }
}

function holdKey(need: Need): string {
  return `${programStamp(need.launch)} ${holdFor(need)}`;
}
