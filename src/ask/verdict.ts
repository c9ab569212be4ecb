import { NO_USAGE, type Usage } from "../claude/events.ts";
import { StartFailure } from "../claude/session.ts";
import type { TurnResult } from "../claude/turn.ts";
import { asFailure, Failure, STATUS } from "../system/failure.ts";
import type { Options } from "./options.ts";
import type { Plan } from "./plan.ts";

/** The object that --json prints. */
export interface Report {
  text: string;
  is_error: boolean;
  conversation_id: string | null;
  model: string;
  duration_ms: number;
  cost_usd: number;
  usage: Usage;
}

/** How a question ended, for whoever prints it. */
export interface Verdict {
  status: number;
  report: Report;
  problem?: TurnResult["problem"];
  /** Any other question with this launch would fail in the same way. */
  hopeless: boolean;
}

export function isShaped({ code, command, schema }: Options): boolean {
  return Boolean(code || command || schema !== undefined);
}

export async function verdictOn(turn: Promise<TurnResult>, plan: Plan, options: Options): Promise<Verdict> {
  const began = performance.now();
  let result: TurnResult | undefined;
  let text: string;
  let status: number = STATUS.answered;
  let hopeless = false;
  try {
    result = await turn;
    if (result.problem) throw failureOf(result, plan);
    text = isShaped(options) ? (await import("./shape.ts")).shapeAnswer(result, options) : result.text;
  } catch (error) {
    ({ message: text, status } = asFailure(error));
    hopeless =
      result?.problem === "login" ||
      status === STATUS.usage ||
      status === STATUS.notFound ||
      (error instanceof StartFailure && !error.killed);
  }
  const report = {
    text,
    is_error: status !== STATUS.answered,
    conversation_id:
      result?.conversationId ?? (status === STATUS.usage ? undefined : plan.conversation?.store.record.id) ?? null,
    model: result?.model ?? plan.launch.model,
    duration_ms: Math.round(performance.now() - began),
    cost_usd: roundCost(result?.cost ?? 0),
    usage: result?.usage ?? NO_USAGE,
  };
  return { status, report, problem: result?.problem, hopeless };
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
