import { addAbortSignal } from "node:stream";
import { findClaude } from "../../claude/launch.ts";
import { inBlocks } from "../../input/content.ts";
import { LogCleaner } from "../../input/log.ts";
import { withFirstChunkOf } from "../../input/stream.ts";
import { BOM_BYTES, TextReader } from "../../input/text.ts";
import type { Outcome } from "../../protocol/request.ts";
import { LiveAnswer } from "../../render/answer.ts";
import { counted, dollars } from "../../render/prose.ts";
import { Failure, STATUS, usageError } from "../../system/failure.ts";
import { onAbort } from "../../system/waiting.ts";
import type { Call } from "../call/call.ts";
import type { Route } from "../call/route.ts";
import { tellWhatIsSkipped } from "../call/skipped.ts";
import { timeIn } from "../question/advice.ts";
import { Budget } from "../question/budget.ts";
import { gatherFiles, questionOf, tellOfTrailingOption } from "../question/gather.ts";
import type { Report } from "../session/question-result.ts";
import { type Batch, Batches } from "./batches.ts";
import { Watcher } from "./watcher.ts";

const STANDARD_LIMIT_USD = 1;

/** Asks about the lines of stdin as they arrive. */
export async function follow(call: Call, route: Route): Promise<Outcome> {
  const { session, request, options, asker, signal } = call;
  if (request.stdin !== "data" || !questionOf(call).text)
    throw usageError(
      `--follow needs a question, and lines on stdin, as in: tail -f app.log | ${request.name} --follow report any error`,
    );
  findClaude(route.launch);
  const files = await gatherFiles(call, options.file);
  tellWhatIsSkipped(call, route);
  tellOfTrailingOption(call);

  const budget = new Budget(route.launch.maxCost ?? STANDARD_LIMIT_USD);
  const launch = { ...route.launch, maxCost: budget.limit };
  const watcher = new Watcher(call, { ...route, launch }, files, budget);
  const batches = new Batches();
  const reading = new AbortController();
  const forget = onAbort(signal, () => reading.abort());
  // A fault in the input is reported once the lines before it have been asked about.
  const fault = readInto(batches, call, reading.signal).catch((error: unknown) => error);
  session.pools.add(watcher);
  asker.outlastInterrupt?.();
  try {
    const outcome = await answerAll(call, batches, watcher, budget);
    if (await fault) throw await fault;
    return outcome;
  } finally {
    forget();
    reading.abort();
    await watcher.close();
    session.pools.delete(watcher);
  }
}

async function readInto(batches: Batches, { asker, screen }: Call, signal: AbortSignal): Promise<void> {
  const log = new LogCleaner();
  const reader = inBlocks(new TextReader("stdin", (message) => screen.notice(message)), (block) => log.clean(block));
  try {
    for await (const chunk of withFirstChunkOf(BOM_BYTES, addAbortSignal(signal, asker.open())))
      batches.add(reader.push(chunk));
    batches.add(reader.end());
  } finally {
    batches.end();
  }
}

async function answerAll(call: Call, batches: Batches, watcher: Watcher, budget: Budget): Promise<Outcome> {
  const { screen, signal, asker } = call;
  const outcome: Outcome = { status: STATUS.answered, reply: "" };
  let linesBehind = 0;
  const stopAtLimit = (): void => {
    signal.throwIfAborted();
    if (budget.isUsedUp) throw budget.failure(`, after ${counted(linesBehind, "line")}`);
  };
  for (let batch = await batches.next(); batch; batch = await batches.next()) {
    signal.throwIfAborted();
    if (batch.skipped > 0)
      screen.error(`skipped ${counted(batch.skipped, "line")}, since the input came faster than claude reads`);
    const { report, status, hopeless, problem } = await watcher.read(batch);
    signal.throwIfAborted();
    if (problem === "cost") stopAtLimit();
    if (hopeless) throw new Failure(report.text, status);
    linesBehind += batch.skipped + batch.lines.length;
    if (report.is_error) {
      screen.error(`skipped ${counted(batch.lines.length, "line")}, since claude failed: ${report.text}`);
      outcome.status = STATUS.failed;
    } else if (report.text) outcome.reply = report.text;
    if (report.text || (call.options.json && batch.skipped > 0)) await print(call, batch, report);
    await asker.drained();
    if (batches.isDrained) break;
    stopAtLimit();
    await watcher.makeRoom();
    stopAtLimit();
  }
  signal.throwIfAborted();
  screen.progress(`· stdin has ended, after ${counted(linesBehind, "line")} and ${dollars(budget.spent)}`);
  return outcome;
}

async function print({ screen, options, request }: Call, { lines, skipped }: Batch, report: Report): Promise<void> {
  if (options.json) return screen.print(JSON.stringify({ lines: lines.length, skipped, ...report }));
  if (report.is_error) return;
  if (!screen.display.stdoutIsTerminal) return screen.print(report.text);
  // Whoever comes back to the terminal must be able to tell an old report from a new one.
  screen.progress(`· ${timeIn(request.env.variables.TZ, Date.now())}`);
  const live = await LiveAnswer.on(screen, options.raw ?? false, false);
  live.push(report.text);
  live.flush();
}
