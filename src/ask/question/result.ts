import { NO_USAGE } from "../../claude/events.ts";
import { StartFailure } from "../../claude/session.ts";
import type { TurnResult } from "../../claude/turn.ts";
import { asFailure, Failure, STATUS } from "../../system/failure.ts";
import type { Plan } from "../call/plan.ts";
import type { Options } from "../options/parse.ts";
import type { QuestionResult } from "../session/question-result.ts";

export function isShaped({ code, command, schema }: Options): boolean {
  return Boolean(code || command || schema !== undefined);
}

export async function resultOf(turn: Promise<TurnResult>, plan: Plan, options: Options): Promise<QuestionResult> {
  const began = performance.now();
  let turnResult: TurnResult | undefined;
  let text: string;
  let status: number = STATUS.answered;
  let hopeless = false;
  try {
    turnResult = await turn;
    if (turnResult.problem) throw failureOf(turnResult, plan);
    text = isShaped(options) ? (await import("./shape.ts")).shapeAnswer(turnResult, options) : turnResult.text;
  } catch (error) {
    ({ message: text, status } = asFailure(error));
    hopeless =
      turnResult?.problem === "login" ||
      status === STATUS.usage ||
      status === STATUS.notFound ||
      (error instanceof StartFailure && !error.killed);
  }
  const report = {
    text,
    is_error: status !== STATUS.answered,
    conversation_id:
      turnResult?.conversationId ?? (status === STATUS.usage ? undefined : plan.conversation?.store.record.id) ?? null,
    model: turnResult?.model ?? plan.launch.model,
    duration_ms: Math.round(performance.now() - began),
    cost_usd: roundCost(turnResult?.cost ?? 0),
    usage: turnResult?.usage ?? NO_USAGE,
  };
  return { status, report, problem: turnResult?.problem, hopeless };
}

/** Drops the noise that subtracting running totals leaves. */
export function roundCost(usd: number): number {
  return Number(usd.toFixed(10));
}

export function failureOf({ problem, text, ranTools }: TurnResult, { conversation }: Plan): Failure {
  // claude's advice names commands of its own full-screen mode.
  const cause = text
    .replace(/\s*[·.]?\s*(Please run|Run|Double press esc) [^\n]*?(\/(login|model|rewind)|try again)[^·\n]*/gi, "")
    .replace(/^\s*·\s*|\.$/g, "");
  switch (problem) {
    case "interrupted":
      return new Failure(text, STATUS.interrupted);
    case "login":
      return new Failure(`${cause}. Log in with \`claude auth login\`, or export a valid ANTHROPIC_API_KEY`);
    case "died":
      return new Failure(
        `${cause}. The question was not sent again, since its tools may have run${conversation ? "; the conversation is kept" : ""}`,
      );
    default: {
      const fix = /too long|too large/i.test(text)
        ? "Send less, or shorten the conversation with /compact or /new"
        : /model/i.test(text)
          ? "Check the model's name (-m, /model, CLAUDE_MODEL)"
          : problem === "rate-limit"
            ? "Wait a little, then ask again"
            : "Ask again, or in another way";
      return new Failure(`${cause}. ${conversation && !ranTools ? "The question was taken back. " : ""}${fix}`);
    }
  }
}
