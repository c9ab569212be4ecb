import type { Usage } from "../../claude/events.ts";
import type { TurnResult } from "../../claude/turn.ts";

/** The object that --json prints. */
export interface Report {
  text: string;
  is_error: boolean;
  conversation_id: string | null;
  model: string;
  duration_ms: number;
  cost_usd: number;
  usage: Usage;
  denied_tools: NonNullable<TurnResult["denied"]>;
  /** Only with --if. Null if there is neither a yes nor a no. */
  answer?: boolean | null;
  reason?: string | null;
}

/** How a question ended, for whoever prints it. */
export interface QuestionResult {
  status: number;
  report: Report;
  /** Before -x, --schema or --command took their part of it. */
  whole: string;
  problem?: TurnResult["problem"];
  /** The files that its tools have changed. After an interrupt that is known a moment later than the rest. */
  changed?: Promise<string[]>;
  /** Any other question with this launch would fail in the same way. */
  hopeless: boolean;
}
