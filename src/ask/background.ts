import { Readable } from "node:stream";
import { findClaude } from "../claude/launch.ts";
import type { Message } from "../claude/message.ts";
import { LiveAnswer } from "../render/answer.ts";
import { Screen } from "../render/screen.ts";
import { STATUS, usageError } from "../system/failure.ts";
import type { Call } from "./call.ts";
import type { Caller, Outcome } from "./caller.ts";
import { withDeadline } from "./deadline.ts";
import type { Job } from "./jobs.ts";
import { type Plan, tellWhatIsSkipped } from "./plan.ts";
import { printVerdict, send } from "./question.ts";
import { TurnView } from "./turn-view.ts";
import { isShaped, type Verdict } from "./verdict.ts";

const LONGEST_TITLE = 200;

export function askInBackground(call: Call, plan: Plan, message: Message): Outcome {
  const { host, request, options } = call;
  if (!host.setup.socket)
    throw usageError(
      "--bg needs a shell's helper to hold the question; use it from a shell that has loaded cc-shell, or run this with &",
    );
  findClaude(plan.launch);
  tellWhatIsSkipped(call, plan.launch);

  const cancellation = new AbortController();
  const notices: string[] = [];
  // With no prompt, it never touches the terminal: a tool that needs approval is denied.
  const caller: Caller = {
    signal: cancellation.signal,
    out: () => {},
    err: (text) => notices.push(text),
    inForeground: () => false,
    open: () => Readable.from([]),
    drained: () => Promise.resolve(),
  };
  const screen = new Screen(
    caller,
    { ...request.display, stdoutIsTerminal: false, stderrIsTerminal: false },
    request.name,
  );
  screen.quiet = call.screen.quiet;
  const finished = withDeadline(cancellation.signal, options.timeout, async (signal) => {
    const detached = { ...call, caller, screen, signal };
    const view = new TurnView(detached, plan);
    view.expectSilence();
    return send(detached, plan, message, view).finally(() => view.close());
  });
  const job = host.jobs.add({
    question: message.text.slice(0, LONGEST_TITLE),
    options,
    cancellation,
    notices,
    finished,
  });
  call.screen.print(options.json ? JSON.stringify({ job: job.number }) : String(job.number));
  return { status: STATUS.answered };
}

/** Prints a finished job as its question would have printed it here. */
export async function printJob(
  caller: Caller,
  screen: Screen,
  job: Job,
  verdict: Verdict,
  json = false,
): Promise<Outcome> {
  job.printed = true;
  const options = { ...job.options, json: json || job.options.json };
  for (const notice of job.notices) caller.err(notice);
  const rendered = screen.display.stdoutIsTerminal && !verdict.report.is_error && !options.json && !isShaped(options);
  if (rendered) {
    const live = await LiveAnswer.on(screen, options.raw ?? false);
    live.push(verdict.report.text);
    live.flush();
  }
  return printVerdict({ screen, options }, verdict, rendered);
}

export function stateOf({ verdict }: Job): string {
  if (!verdict) return "running";
  return verdict.status === STATUS.answered ? "done" : verdict.status === STATUS.interrupted ? "cancelled" : "failed";
}
