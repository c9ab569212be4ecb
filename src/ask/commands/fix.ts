import type { Outcome } from "../../protocol/request.ts";
import { usageError } from "../../system/failure.ts";
import type { Call } from "../call/call.ts";
import { fixQuestion } from "../call/command-line.ts";
import { planFor } from "../call/plan.ts";
import { printResult, send } from "../question/question.ts";
import { TurnView } from "../question/turn-view.ts";

export async function fix(outer: Call): Promise<Outcome> {
  const last = outer.request.lastCommand;
  if (!last) {
    throw usageError(
      "there is no last command to fix. /fix works at an interactive prompt, and never sends a command that was typed with a leading space",
    );
  }
  const call = { ...outer, options: { ...outer.options, command: true, chat: undefined } };
  const plan = await planFor(call.session, call.request, call.options);
  const view = new TurnView(call, plan);
  const result = await send(call, plan, { text: fixQuestion(last), literal: true, attachments: [] }, view);
  view.close();
  const placed = call.request.editable === true && !call.options.json && !result.report.is_error;
  return { ...printResult(call, result, placed), command: placed ? result.report.text : undefined };
}
