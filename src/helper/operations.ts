import type { Caller } from "../ask/caller.ts";
import type { Host } from "../ask/host.ts";
import { planFor } from "../ask/plan.ts";
import { runRequest, withScreen } from "../ask/run.ts";
import { clip } from "../render/ansi.ts";
import { NEVER, unlessAborted } from "../system/waiting.ts";
import type { ShellOutcome } from "./frames.ts";
import type { ShellRequest } from "./shell-request.ts";

/** What a shell asks of its helper, or of the process that stands in for one. */
export function perform(host: Host, request: ShellRequest, caller: Caller): Promise<ShellOutcome> {
  if (request.op === "announce") return announce(host, request, caller);
  if (request.op !== "open") return runRequest(host, request, caller);
  return withScreen(request, caller, async (screen) => {
    const listener = { notice: (message: string) => void screen.notice(message), waiting: () => {} };
    const { conversation, idleMs, ...need } = await planFor(host, request, {});
    if (conversation)
      await unlessAborted(conversation.warm({ ...need, listener, signal: caller.signal }, idleMs), caller.signal);
    return { status: 0 };
  });
}

/** Nobody waits for it, so whatever is wrong is left for the question to report. */
export async function prewarm(host: Host, request: ShellRequest): Promise<void> {
  try {
    const { conversation, idleMs, launch, prompts } = await planFor(host, request, {});
    if (launch.engine !== "cold" && !conversation?.busy)
      await conversation?.warm({ launch, prompts, signal: NEVER }, idleMs);
  } catch {
    // See above.
  }
}

/** Prints one finished job, unless /wait has, and names it for cc_on_answer. */
async function announce(host: Host, request: ShellRequest, caller: Caller): Promise<ShellOutcome> {
  const job = host.jobs.nextToAnnounce(request.args[0] === "prompt");
  const verdict = job?.verdict;
  if (!job || !verdict) return { status: 0 };
  job.announced = true;
  if (!job.printed) {
    const { printJob, stateOf } = await import("../ask/background.ts");
    await withScreen(request, caller, (screen) => {
      screen.print(clip(`[${job.number}] ${stateOf(job)}: ${job.question}`, request.display.columns));
      return printJob(caller, screen, job, verdict);
    });
  }
  return {
    status: 0,
    job: `${job.number} ${verdict.status}`,
    reply: verdict.report.is_error ? "" : verdict.report.text,
  };
}
