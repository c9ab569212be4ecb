import type { CostCheck } from "../../claude/cost-watch.ts";
import { dollars } from "../../render/prose.ts";
import { Failure } from "../../system/failure.ts";
import { AT_COST_LIMIT } from "./advice.ts";
import { roundCost } from "./result.ts";

/** What a question, a batch or a --follow may spend. A cost is known only after its request, so the last can overshoot. */
export class Budget {
  spent = 0;

  constructor(readonly limit: number) {}

  get isUsedUp(): boolean {
    return roundCost(this.spent) >= this.limit;
  }

  private get reasonToStop(): string {
    return `stopped at the cost limit of ${dollars(this.limit)}, having spent ${dollars(this.spent)}`;
  }

  /** For a run of many questions. `where` goes on from the sentence about the limit. */
  failure(where: string): Failure {
    return new Failure(`${this.reasonToStop}${where}. ${AT_COST_LIMIT}`);
  }

  /** For work that was finished all the same. */
  get overshoot(): string | undefined {
    const isOver = roundCost(this.spent) > this.limit;
    return isOver
      ? `that cost ${dollars(this.spent)}, over the limit of ${dollars(this.limit)}; nothing was left to stop`
      : undefined;
  }

  /** For one question, to be told its cost so far, any number of times. */
  newCheck(): CostCheck {
    let counted = 0;
    return (usd) => {
      // A claude that died reports nothing, but what it had spent is spent.
      this.spent += Math.max(0, usd - counted);
      counted = Math.max(usd, counted);
      return this.isUsedUp ? this.reasonToStop : undefined;
    };
  }
}

export function budgetOf(limit: number | undefined): Budget | undefined {
  return limit === undefined ? undefined : new Budget(limit);
}
