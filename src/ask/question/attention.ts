import { callForAttention } from "../../render/attention.ts";
import { STATUS } from "../../system/failure.ts";
import { TIMERS } from "../../system/timers.ts";
import type { Call } from "../call/call.ts";
import type { QuestionResult } from "../session/question-result.ts";

type Ringer = Pick<Call, "screen" | "request">;

export function ring({ screen, request }: Ringer, { notify }: { notify: boolean }, text: string): void {
  if (notify) screen.signal(callForAttention(text, request.env.variables));
}

/** After so long, the user has probably gone to another window. */
export function ringIfLong(call: Ringer, settings: { notify: boolean }, { status, report }: QuestionResult): void {
  if (report.duration_ms >= TIMERS.longAnswer && status !== STATUS.interrupted)
    ring(call, settings, report.is_error ? "Claude has stopped" : "Claude has answered");
}
