import type { PlanLimit } from "../../claude/events.ts";
import type { Problem } from "../../claude/problem.ts";
import type { ServerState } from "../../claude/servers.ts";
import type { TurnResult } from "../../claude/turn.ts";
import type { Environment } from "../../protocol/environment.ts";
import { clip } from "../../render/ansi.ts";
import { Failure, STATUS } from "../../system/failure.ts";

export const AT_COST_LIMIT = "A larger --max-cost allows more";

/** With `hopeless`, any other question would fail in the same way. */
const ADVICE: Record<Exclude<Problem, "interrupted" | "died">, { fix: string; hopeless?: true }> = {
  login: { fix: "Log in with `claude auth login`, or export a valid ANTHROPIC_API_KEY", hopeless: true },
  account: { fix: "Check the account that `claude auth status` names", hopeless: true },
  credit: { fix: "Add credit to the account, or use another with `claude auth login`", hopeless: true },
  "plan-limit": { fix: "Wait until the limit resets, or use another account", hopeless: true },
  model: { fix: "Check the model's name (-m, /model, CLAUDE_MODEL, or claude's own settings)", hopeless: true },
  command: { fix: "/help lists our commands, and /open gives you all of claude's", hopeless: true },
  "rate-limit": { fix: "Wait a little, then ask again" },
  "too-long": { fix: "Send less, or shorten the conversation with /compact or /new" },
  "cut-off": { fix: "Ask for less at a time, or raise CLAUDE_CODE_MAX_OUTPUT_TOKENS" },
  refused: { fix: "Put it in other words, or use another model with -m" },
  server: { fix: "The fault is the API's, so ask again later" },
  connection: { fix: "Check the network, and any proxy or ANTHROPIC_BASE_URL" },
  hook: { fix: "/hooks in full-screen claude shows where it is set" },
  cost: { fix: AT_COST_LIMIT },
  api: { fix: "Ask again, or in another way" },
};

export function isHopeless(problem: Problem | undefined): boolean {
  return problem !== undefined && problem !== "interrupted" && problem !== "died" && ADVICE[problem].hopeless === true;
}

export function failureOf(problem: Problem, { text, ranTools }: TurnResult, inConversation: boolean): Failure {
  if (problem === "interrupted") return new Failure(text, STATUS.interrupted);
  // claude's advice names commands of its own full-screen mode.
  const cause = (problem === "refused" ? text.replace(/\s*Try rephrasing.*/s, "") : text)
    .replace(
      /\s*[·.]?\s*(Please run|Run|Double press esc) [^\n]*?(\/(login|model|rewind)|--model|try again)[^·\n]*/gi,
      "",
    )
    .replace(/^\s*·\s*|\.$/g, "");
  if (problem === "died") {
    const kept = inConversation ? "; the conversation is kept" : "";
    return new Failure(`${cause}. The question was not sent again, since its tools may have run${kept}`);
  }
  if (problem === "command" && !/available|^Unknown (skill|command)/.test(cause)) return new Failure(cause);
  const takenBack = inConversation && !ranTools && !["login", "hook", "command"].includes(problem);
  return new Failure(`${cause}. ${takenBack ? "The question was taken back. " : ""}${ADVICE[problem].fix}`);
}

export function describeLimit(limit: PlanLimit, { variables }: Environment): string {
  const { rateLimitType: kind = "usage", utilization, resetsAt, isUsingOverage } = limit;
  const name = `your plan's ${kind.replace("_", "-").replaceAll("_", " ")} limit`;
  const state = isUsingOverage
    ? `${name} is reached, and extra usage is being billed`
    : `${utilization ? `${Math.floor(utilization * 100)}%` : "most"} of ${name} is used`;
  return resetsAt ? `${state}; it resets ${timeIn(variables.TZ, resetsAt * 1000)}` : state;
}

/** Completes "the server …". */
export function describeServer({ status, error }: ServerState): string {
  if (status === "failed") return `failed${error ? `: ${clip(error, 200)}` : ""}`;
  if (status === "needs-auth") return "needs a login: use /open, and there /mcp";
  return `is ${status === "pending" ? "connecting" : status}`;
}

export function timeIn(zone: string | undefined, time: number): string {
  const format = { weekday: "short", hour: "2-digit", minute: "2-digit", timeZoneName: "short" } as const;
  try {
    return new Date(time).toLocaleString("en-GB", { ...format, timeZone: zone || undefined });
  } catch {
    // TZ may be a file or a POSIX rule, which Intl does not take.
    return timeIn(undefined, time);
  }
}
