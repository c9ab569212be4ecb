import { setTimeout as sleep } from "node:timers/promises";
import { TIMERS } from "../../system/timers.ts";
import type { QuestionResult } from "../session/question-result.ts";

const POLL_MS = 25;

/** Halves the number of questions in flight at a rate limit, and adds one back for each round that passes. */
export class Pace {
  private readonly most: number;
  private allowed: number;
  private inFlight = 0;
  private pausedUntil = 0;

  constructor(most: number) {
    this.most = this.allowed = most;
  }

  slowDown(): void {
    // Workers that hit the same limit together count once.
    if (performance.now() < this.pausedUntil) return;
    this.allowed = Math.max(1, this.allowed / 2);
    this.pausedUntil = performance.now() + TIMERS.rateLimitPause;
  }

  async run(signal: AbortSignal, ask: () => Promise<QuestionResult | undefined>): Promise<QuestionResult | undefined> {
    while (this.inFlight + 1 > this.allowed || performance.now() < this.pausedUntil)
      await sleep(POLL_MS, undefined, { signal });
    this.inFlight++;
    const result = await ask().finally(() => this.inFlight--);
    if (result?.problem === "rate-limit") this.slowDown();
    else this.allowed = Math.min(this.most, this.allowed + 1 / this.allowed);
    return result;
  }
}
