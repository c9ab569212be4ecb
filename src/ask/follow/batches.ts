import { excerpt } from "../../context/excerpt.ts";
import { TIMERS } from "../../system/timers.ts";
import { deferred, settlesWithin } from "../../system/waiting.ts";

/** Some 20,000 tokens. */
const BATCH_CHARACTERS = 60_000;
/** A burst of this size is asked about in full, and no line is asked about more than this many batches late. */
const BACKLOG_CHARACTERS = 4 * BATCH_CHARACTERS;
const LONGEST_LINE_BYTES = 16_000;

export interface Batch {
  lines: string[];
  /** How many were dropped since the last batch. */
  skipped: number;
}

/** The lines that wait for claude. It takes all that come, so that their writer never blocks, and drops the oldest. */
export class Batches {
  private readonly lines: string[] = [];
  private characters = 0;
  private skipped = 0;
  private firstAt = 0;
  private lastAt = 0;
  private hasEnded = false;
  private change = deferred();

  /** Nothing is left, and nothing will come. */
  get isDrained(): boolean {
    return this.hasEnded && this.lines.length === 0;
  }

  /** Takes whole lines. Blank ones are not worth a question. */
  add(text: string): void {
    const wasEmpty = this.lines.length === 0;
    const added = text.split(/\r?\n/).filter((line) => line.trim());
    if (added.length === 0) return;
    this.lastAt = performance.now();
    if (wasEmpty) this.firstAt = this.lastAt;
    for (const whole of added) {
      const line = whole.length * 3 > LONGEST_LINE_BYTES ? excerpt(whole, LONGEST_LINE_BYTES) : whole;
      this.lines.push(line);
      this.characters += line.length + 1;
    }
    this.skipped += this.takeWhile(() => this.characters > BACKLOG_CHARACTERS).length;
    if (wasEmpty || this.characters >= BATCH_CHARACTERS) this.change.resolve();
  }

  end(): void {
    this.hasEnded = true;
    this.change.resolve();
  }

  /** Waits until a batch is due. Undefined once all lines have been given. */
  async next(): Promise<Batch | undefined> {
    while (!this.hasEnded && this.characters < BATCH_CHARACTERS) {
      this.change = deferred();
      const due = Math.min(this.lastAt + TIMERS.followQuiet, this.firstAt + TIMERS.followSteady);
      if (this.lines.length === 0) await this.change.promise;
      else if (due > performance.now()) await settlesWithin(this.change.promise, due - performance.now());
      else break;
    }
    if (this.isDrained) return undefined;
    const left = this.characters - BATCH_CHARACTERS;
    const batch = { lines: this.takeWhile(() => this.characters > Math.max(0, left)), skipped: this.skipped };
    this.skipped = 0;
    return batch;
  }

  private takeWhile(isTooMuch: () => boolean): string[] {
    let count = 0;
    while (isTooMuch()) this.characters -= (this.lines[count++] ?? "").length + 1;
    return this.lines.splice(0, count);
  }
}
