import { findClaude } from "../../claude/launch.ts";
import type { Message } from "../../claude/message.ts";
import { type Asker, NOBODY, type Outcome } from "../../protocol/request.ts";
import { clip } from "../../render/ansi.ts";
import { LiveAnswer } from "../../render/answer.ts";
import { Screen } from "../../render/screen.ts";
import { STATUS, usageError } from "../../system/failure.ts";
import type { Call } from "../call/call.ts";
import { withDeadline } from "../call/deadline.ts";
import { type Route, settingsFor } from "../call/route.ts";
import { tellWhatIsSkipped } from "../call/skipped.ts";
import { isShaped } from "../options/parse.ts";
import { ringIfLong } from "../question/attention.ts";
import { lastAnswerOf, printResult, send } from "../question/question.ts";
import { TurnView } from "../question/turn-view.ts";
import { type Job, LONGEST_TITLE } from "../session/job-list.ts";
import type { QuestionResult } from "../session/question-result.ts";

export function askInBackground(call: Call, route: Route, message: Message): Outcome {
  const { session, request, options } = call;
  if (!session.setup.socket)
    throw usageError(
      "--bg needs a shell's helper to hold the question; none can be reached from here, so run this with &",
    );
  findClaude(route.launch);
  tellWhatIsSkipped(call, route);

  const cancellation = new AbortController();
  const notices: string[] = [];
  // With no prompt, it never touches the terminal: a tool that needs approval is denied.
  const asker: Asker = { ...NOBODY, signal: cancellation.signal, err: (text) => notices.push(text) };
  const screen = new Screen(
    asker,
    { ...request.display, stdoutIsTerminal: false, stderrIsTerminal: false },
    request.name,
  );
  screen.quiet = call.screen.quiet;
  const finished = withDeadline(cancellation.signal, options.timeout, async (signal) => {
    const detached = { ...call, asker, screen, signal };
    const view = new TurnView(detached, route);
    view.expectSilence();
    return send(detached, route, message, view).finally(() => view.close());
  });
  const job = session.jobs.add({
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
  { session, asker, screen }: Pick<Call, "session" | "asker" | "screen">,
  job: Job,
  result: QuestionResult,
  json = false,
): Promise<Outcome> {
  job.printed = true;
  const options = { ...job.options, json: json || job.options.json };
  for (const notice of job.notices) asker.err(notice);
  for (const name of new Set(job.isClaudes && result.report.denied_tools.map((tool) => tool.name)))
    screen.notice(
      `denied ${name}: it needs approval, and its question had ended. /tools or /mode can allow it for longer`,
    );
  const rendered = screen.display.stdoutIsTerminal && !result.report.is_error && !options.json && !isShaped(options);
  if (rendered) {
    const live = await LiveAnswer.on(screen, options.raw ?? false);
    live.push(result.report.text);
    live.flush();
    live.hintAtBlocks();
  }
  if (!result.report.is_error) session.recent.answer = lastAnswerOf(result, options);
  return printResult({ screen, options }, result, rendered);
}

/** Prints one finished job, unless /wait has, and names it for cc_on_answer. */
export async function announce(call: Pick<Call, "session" | "request" | "asker" | "screen">): Promise<Outcome> {
  const { session, request, screen } = call;
  const job = session.jobs.nextToAnnounce(request.args[0] === "prompt");
  const result = job?.result;
  if (!job || !result) return { status: 0 };
  job.announced = true;
  if (!job.printed) {
    screen.print(clip(`[${job.number}] ${stateOf(job)}: ${job.question}`, request.display.columns));
    await printJob(call, job, result);
    ringIfLong(call, await settingsFor(session, request), result);
  }
  return { status: 0, job: `${job.number} ${result.status}`, reply: result.report.is_error ? "" : result.report.text };
}

export function stateOf({ result }: Job): string {
  if (!result) return "running";
  return result.status === STATUS.answered ? "done" : result.status === STATUS.interrupted ? "cancelled" : "failed";
}
