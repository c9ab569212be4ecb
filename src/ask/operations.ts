import type { Asker, Outcome, Request } from "../protocol/request.ts";
import { clip } from "../render/ansi.ts";
import { unlessAborted } from "../system/waiting.ts";
import { planFor } from "./call/plan.ts";
import { runRequest, withScreen } from "./run.ts";
import type { ShellSession } from "./session/shell-session.ts";

/** Every request ends up here, in the helper or in the client. It never rejects. */
export function perform(session: ShellSession, request: Request, asker: Asker): Promise<Outcome> {
  if (request.op === "announce") return announce(session, request, asker);
  if (request.op !== "open") return runRequest(session, request, asker);
  return withScreen(request, asker, async (screen) => {
    const listener = { notice: (message: string) => void screen.notice(message), waiting: () => {} };
    session.keepStateFor(request.env);
    const { conversation, idleMs, launch, prompts } = await planFor(session, request, {});
    if (conversation)
      await unlessAborted(conversation.warm({ launch, prompts, listener, signal: asker.signal }, idleMs), asker.signal);
    return { status: 0 };
  });
}

/** Prints one finished job, unless /wait has, and names it for cc_on_answer. */
async function announce(session: ShellSession, request: Request, asker: Asker): Promise<Outcome> {
  const job = session.jobs.nextToAnnounce(request.args[0] === "prompt");
  const result = job?.result;
  if (!job || !result) return { status: 0 };
  job.announced = true;
  if (!job.printed) {
    const { printJob, stateOf } = await import("./jobs/background.ts");
    await withScreen(request, asker, (screen) => {
      screen.print(clip(`[${job.number}] ${stateOf(job)}: ${job.question}`, request.display.columns));
      return printJob({ session, asker, screen }, job, result);
    });
  }
  return {
    status: 0,
    job: `${job.number} ${result.status}`,
    reply: result.report.is_error ? "" : result.report.text,
  };
}
