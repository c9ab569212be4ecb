import * as z from "zod/mini";
import type { ControlRequest } from "./engines/engine.ts";

/** Takes what a question has cost so far, and gives the reason why it must stop, if it must. */
export type CostCheck = (usd: number) => string | undefined;

const summary = z.object({ text: z.string() });

/**
 * Follows the cost of one question while it runs. claude's own --max-budget-usd counts all that a process has spent,
 * so a warm one cannot use it. `get_usage` has the figure as a number, but with a subscription it goes to the network.
 */
export class CostWatch {
  private readonly atStart: Promise<number | undefined>;

  /** Just before the question is sent. claude answers in order, so nothing has to wait for this. */
  constructor(
    private readonly request: (request: ControlRequest) => Promise<object | undefined>,
    private readonly check: CostCheck,
  ) {
    this.atStart = this.total();
  }

  async reasonToStop(): Promise<string | undefined> {
    const [before, now] = await Promise.all([this.atStart, this.total()]);
    if (before === undefined || now === undefined)
      return "stopped, since claude does not say what it has spent, and so the cost limit cannot be kept";
    return this.check(now - before);
  }

  private async total(): Promise<number | undefined> {
    const text = summary.safeParse(await this.request({ subtype: "get_session_cost" })).data?.text;
    const figure = /cost:\s+\$([\d,]+\.\d+)/i.exec(text ?? "")?.[1];
    return figure === undefined ? undefined : Number(figure.replaceAll(",", ""));
  }
}
