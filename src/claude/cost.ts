import * as z from "zod/mini";
import { bytesOf } from "../system/files.ts";
import type { ResultEvent } from "./events.ts";
import { lastStateIn } from "./transcript.ts";

const savedCost = z.object({ totalCostUSD: z.number() });

/** claude reports a running total, which after a resume goes on from the one that the transcript has saved. */
export class CostMeter {
  private total: number | undefined;
  private resumed: string | undefined;
  private saved = 0;

  constructor(resumedTranscript: string | undefined) {
    this.resumed = resumedTranscript;
  }

  /** Once the first question is on its way, which then does not wait for it. claude saves a new total as it exits. */
  readSavedTotal(): void {
    if (this.resumed === undefined) return;
    this.saved = savedCost.safeParse(lastStateIn(bytesOf(this.resumed), "cost-state")).data?.totalCostUSD ?? 0;
    this.resumed = undefined;
  }

  /** For a conversation that begins in a process which has had another. */
  reset(): void {
    this.total = 0;
  }

  costOf({ total_cost_usd: total, model_usage_since_last_result: recent }: ResultEvent): number {
    if (!total) return 0;
    const isFirst = this.total === undefined;
    const before = this.total ?? this.saved;
    this.total = total;
    // Only some releases say what was spent since the last result.
    if (isFirst && recent) return Object.values(recent).reduce((sum, model) => sum + model.costUSD, 0);
    return total >= before ? total - before : total;
  }
}
