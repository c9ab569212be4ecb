import type { BackgroundTask, TaskEnd } from "../../claude/background.ts";
import { NO_USAGE } from "../../claude/events.ts";
import { STATUS } from "../../system/failure.ts";
import { onAbort } from "../../system/waiting.ts";
import { type Jobs, LONGEST_TITLE } from "./job-list.ts";
import type { QuestionResult } from "./question-result.ts";

/** Makes a job of a background task of claude's. Its answer is claude's report. */
export function addTaskJob(
  jobs: Jobs,
  task: BackgroundTask,
  about: { id: string | null; model: string; hasPrompt: boolean },
): void {
  const began = performance.now();
  const cancellation = new AbortController();
  onAbort(cancellation.signal, () => void task.stop());
  const finished = task.ended.then((end): QuestionResult => {
    const { status, report, denied = [] } = end;
    // With no report, claude has heard of the task within a turn, and the user with it.
    if (!about.hasPrompt || (!report?.text && status !== "stopped" && denied.length === 0))
      job.printed = job.announced = true;
    const text = report?.text || `${task.title} has ended: ${status}`;
    return {
      status: statusOf(end),
      whole: text,
      hopeless: false,
      report: {
        text,
        is_error: report?.failed ?? status !== "completed",
        conversation_id: about.id,
        model: about.model,
        duration_ms: Math.round(performance.now() - began),
        cost_usd: report?.cost ?? 0,
        usage: report?.usage ?? NO_USAGE,
        denied_tools: denied,
      },
    };
  });
  const job = jobs.add({
    question: task.title.slice(0, LONGEST_TITLE),
    isClaudes: true,
    options: {},
    cancellation,
    notices: [],
    finished,
  });
}

function statusOf({ status, report }: TaskEnd): number {
  if (status === "stopped" && !report) return STATUS.interrupted;
  return status === "completed" && !report?.failed ? STATUS.answered : STATUS.failed;
}
