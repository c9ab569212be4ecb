import { type ClaudeEvent, errorTextOf, hookOutputIn, hookVerdictIn, type ResultEvent } from "./events.ts";

export type Problem =
  | "login"
  | "account"
  | "credit"
  | "plan-limit"
  | "rate-limit"
  | "model"
  | "too-long"
  | "cut-off"
  | "refused"
  | "server"
  | "connection"
  | "api"
  | "hook"
  | "command"
  | "cost"
  | "died"
  | "interrupted";

export interface Trouble {
  problem: Problem;
  text: string;
}

/** claude's names for the errors that say enough by themselves. */
const BY_KIND: Record<string, Problem> = {
  authentication_failed: "login",
  oauth_org_not_allowed: "account",
  account_on_hold: "account",
  verification_required: "account",
  cloud_credential_error: "account",
  billing_error: "credit",
  model_not_found: "model",
  rate_limit: "rate-limit",
  max_output_tokens: "cut-off",
};

/** claude has no name of its own for some errors, and gives a full window a wrong one. */
const BY_TEXT: [RegExp, Problem][] = [
  [/too long|too large|context (window|limit)/i, "too-long"],
  [/issue with the selected model|invalid model/i, "model"],
  [/unable to connect|connection (error|refused|closed)|timed out/i, "connection"],
];

const COMMAND_FAILED =
  /^(Unknown (skill|command|option|slash command):|Invalid argument:|\/\S+ isn't available|[\w ]+ unavailable:)/;

/** Gathers what a turn's events say about its end, since claude calls several kinds of failure a success. */
export class ProblemFinder {
  private errorKind: string | undefined;
  private modelAnswered = false;
  private commandFailed = false;
  private limitReached = false;
  private hookReason: string | undefined;
  /** From a hook that has told claude not to go on. */
  stopReason: string | undefined;

  take(event: ClaudeEvent): void {
    if (event.type === "assistant" && !event.parent_tool_use_id) {
      this.errorKind = event.error;
      this.modelAnswered ||= event.message.model !== "<synthetic>";
      this.commandFailed = event.local_command_outcome !== undefined;
    } else if (event.type === "rate_limit_event") {
      this.limitReached = event.rate_limit_info.status === "rejected" && !event.rate_limit_info.isUsingOverage;
    } else if (event.type === "system" && event.subtype === "compact_boundary") {
      // The messages that follow are old ones.
      this.modelAnswered = true;
    } else if (event.type === "system") {
      this.hookReason ??= hookVerdictIn(event);
      const output = hookOutputIn(event);
      if (output?.continue === false) this.stopReason = output.stopReason;
    }
  }

  /** Undefined for a turn that was answered. */
  troubleIn(result: ResultEvent): Trouble | undefined {
    // claude gives this error even when the request that went over its limit had finished the answer.
    if (result.subtype === "error_max_budget_usd")
      return result.stop_reason === "end_turn" ? undefined : { problem: "cost", text: "stopped at the cost limit" };
    if (result.is_error || result.subtype?.startsWith("error")) {
      const text = errorTextOf(result);
      return { problem: this.causeOf(result, text), text };
    }
    const text = result.result ?? "";
    if (result.terminal_reason === "hook_stopped")
      return { problem: "hook", text: `a hook stopped claude${this.stopReason ? `: ${this.stopReason}` : ""}` };
    if (result.stop_reason === "max_tokens") return { problem: "cut-off", text: "the answer was cut off" };
    if (this.modelAnswered) return undefined;
    if (this.hookReason !== undefined || result.prompt_ending?.kind.endsWith("by_hook")) {
      const reason = (this.hookReason || this.stopReason || (this.hookReason ?? text)).trim();
      return { problem: "hook", text: `a hook blocked the question${reason && `: ${reason}`}` };
    }
    return this.commandFailed || COMMAND_FAILED.test(text) ? { problem: "command", text } : undefined;
  }

  private causeOf({ api_error_status: reported, stop_reason: stop }: ResultEvent, text: string): Problem {
    const status = reported ?? Number(/API Error: (\d{3})/.exec(text)?.[1]);
    if (stop === "refusal") return "refused";
    if (this.limitReached) return "plan-limit";
    if (status === 401) return "login";
    if (status >= 500) return status === 529 ? "rate-limit" : "server";
    const byText = BY_TEXT.find(([pattern]) => pattern.test(text))?.[1];
    return byText ?? BY_KIND[this.errorKind ?? ""] ?? (status === 429 ? "rate-limit" : "api");
  }
}
