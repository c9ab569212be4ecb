import { usageError } from "../../system/failure.ts";
import type { Call } from "../call.ts";
import type { Outcome } from "../caller.ts";
import { fixQuestion } from "../command-line.ts";
import { planFor } from "../plan.ts";
import { printVerdict, send } from "../question.ts";
import { TurnView } from "../turn-view.ts";

export async function fix(outer: Call): Promise<Outcome> {
  const last = outer.request.lastCommand;
  if (!last) {
    throw usageError(
      "there is no last command to fix. /fix works at an interactive prompt, and never sends a command that was typed with a leading space",
    );
  }
  const call = { ...outer, options: { ...outer.options, command: true, chat: undefined } };
  const plan = await planFor(call.host, call.request, call.options);
  const view = new TurnView(call, plan);
  const verdict = await send(call, plan, { text: fixQuestion(last), literal: true, attachments: [] }, view);
  view.close();
  const placed = call.request.editable === true && !call.options.json && !verdict.report.is_error;
  return { ...printVerdict(call, verdict, placed), command: placed ? verdict.report.text : undefined };
}
