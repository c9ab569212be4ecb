import type { Outcome } from "../../protocol/request.ts";
import { clip } from "../../render/ansi.ts";
import { interruption, STATUS, usageError } from "../../system/failure.ts";
import { unlessAborted } from "../../system/waiting.ts";
import type { Call } from "../call/call.ts";
import { printJob, stateOf } from "../jobs/background.ts";
import type { Job } from "../session/job-list.ts";
import { confirm, show, table } from "./show.ts";

export function jobs(call: Call): Outcome {
  const data = [...call.session.jobs.all.values()].map(summaryOf);
  return show(call, data, table(data.map(({ job, state, question }) => [job, state, clip(question, 60)])));
}

/** With no number, every job that has not been printed yet, in order. The status is that of the last to fail. */
export async function wait(call: Call, number: string): Promise<Outcome> {
  const { session, asker, screen, options, signal } = call;
  // A server that claude has started never ends.
  const all = [...session.jobs.all.values()].filter(
    ({ isClaudes, result, printed }) => !isClaudes || (result && !printed),
  );
  const unprinted = all.filter((job) => !job.printed);
  const wanted = number ? [jobNumbered(call, number)] : unprinted.length > 0 ? unprinted : all.slice(-1);
  if (wanted.length === 0) throw usageError("there is no background question; --bg starts one");
  let outcome: Outcome = { status: STATUS.answered };
  for (const job of wanted) job.waiters++;
  // Any other command is quick, and a program's next question waits for its end.
  asker.placed?.();
  try {
    for (const job of wanted) {
      screen.status(() => `waiting for job ${job.number}`);
      const result = await unlessAborted(job.finished, signal);
      // An answer printed to an asker that has just left would be lost.
      asker.look?.();
      signal.throwIfAborted();
      screen.status();
      if (result.status === STATUS.interrupted) screen.error(`job ${job.number} was cancelled`);
      const { status, reply } = await printJob(call, job, result, options.json);
      outcome = { status: status || outcome.status, reply, announce: true };
    }
  } finally {
    for (const job of wanted) job.waiters--;
    session.setup.onJobFinished?.();
  }
  return outcome;
}

export async function cancel(call: Call, number: string): Promise<Outcome> {
  const running = [...call.session.jobs.all.values()].filter(({ result }) => !result);
  const job = number ? jobNumbered(call, number) : (running.findLast(({ isClaudes }) => !isClaudes) ?? running.at(-1));
  if (!job) throw usageError("no background question is running");
  const message = job.result ? `job ${job.number} had already finished` : `cancelled job ${job.number}`;
  // The prompt need not say it again.
  job.printed ||= !job.result;
  job.cancellation.abort(interruption());
  await job.finished;
  return confirm(call, summaryOf(job), message);
}

function jobNumbered({ session }: Call, number: string): Job {
  const job = session.jobs.all.get(Number(number.replace(/^%/, "")));
  if (!job) throw usageError(`there is no job ${number}; /jobs lists them`);
  return job;
}

function summaryOf(job: Job): { job: number; state: string; status: number | null; question: string } {
  return { job: job.number, state: stateOf(job), status: job.result?.status ?? null, question: job.question };
}
