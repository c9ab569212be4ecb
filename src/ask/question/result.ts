import { NO_USAGE } from "../../claude/events.ts";
import { modelOf } from "../../claude/launch.ts";
import { StartFailure } from "../../claude/session.ts";
import type { TurnResult } from "../../claude/turn.ts";
import { TooOld } from "../../claude/version.ts";
import { asFailure, STATUS } from "../../system/failure.ts";
import type { Route } from "../call/route.ts";
import { isShaped, type Options } from "../options/parse.ts";
import type { QuestionResult, Report } from "../session/question-result.ts";
import { failureOf, isHopeless } from "./advice.ts";
import { verdictIn } from "./condition.ts";

export async function resultOf(turn: Promise<TurnResult>, route: Route, options: Options): Promise<QuestionResult> {
  const began = performance.now();
  let turnResult: TurnResult | undefined;
  let text: string;
  let status: number = STATUS.answered;
  let hopeless = false;
  let verdict: Pick<Report, "answer" | "reason"> = options.if ? { answer: null, reason: null } : {};
  try {
    turnResult = await turn;
    if (turnResult.problem) throw failureOf(turnResult.problem, turnResult, route.conversation !== undefined);
    if (options.if) verdict = verdictIn(turnResult.text);
    text =
      isShaped(options) && !options.if
        ? (await import("./shape.ts")).shapeAnswer(turnResult, options, route.launch.env)
        : turnResult.text;
  } catch (error) {
    ({ message: text, status } = asFailure(error));
    hopeless =
      isHopeless(turnResult?.problem) ||
      status === STATUS.usage ||
      status === STATUS.notFound ||
      error instanceof TooOld ||
      (error instanceof StartFailure && !error.killed);
  }
  const report = {
    text,
    is_error: status !== STATUS.answered,
    conversation_id:
      turnResult?.conversationId ?? (status === STATUS.usage ? undefined : route.conversation?.store.record.id) ?? null,
    model: turnResult?.model ?? modelOf(route.launch),
    duration_ms: Math.round(performance.now() - began),
    cost_usd: roundCost(turnResult?.cost ?? 0),
    usage: turnResult?.usage ?? NO_USAGE,
    denied_tools: turnResult?.denied ?? [],
    ...verdict,
  };
  return { status, report, whole: turnResult?.text ?? "", problem: turnResult?.problem, hopeless };
}

/** Drops the noise that subtracting running totals leaves. */
export function roundCost(usd: number): number {
  return Number(usd.toFixed(10));
}
