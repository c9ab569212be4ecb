import { findClaude } from "../../claude/launch.ts";
import type { Retry } from "../../claude/turn.ts";
import { SidePool } from "../../conversation/side-pool.ts";
import { itemsOf } from "../../input/stream.ts";
import type { Outcome } from "../../protocol/request.ts";
import { clip } from "../../render/ansi.ts";
import { Failure, STATUS, usageError } from "../../system/failure.ts";
import { onAbort, unlessAborted } from "../../system/waiting.ts";
import { notesFor } from "../briefing/notes.ts";
import type { Call } from "../call/call.ts";
import { withDeadline } from "../call/deadline.ts";
import { withExposure } from "../call/exposure.ts";
import type { Route } from "../call/route.ts";
import { tellWhatIsSkipped } from "../call/skipped.ts";
import { gatherFiles, inputChunks } from "../question/gather.ts";
import { resultOf } from "../question/result.ts";
import { TurnView } from "../question/turn-view.ts";
import type { QuestionResult } from "../session/question-result.ts";
import { filesOf, messageFor } from "./item.ts";
import { mapInOrder } from "./order.ts";
import { Pace } from "./pace.ts";
import { Progress } from "./progress.ts";

const DEFAULT_WORKERS = 4;

/** Maps the question over the items on stdin, on workers of its own. */
export async function askEach(outer: Call, route: Route): Promise<Outcome> {
  const { session, request, options, screen, asker } = outer;
  if (request.stdin !== "data")
    throw usageError(`--each reads its items from stdin, as in: ls | ${request.name} --each explain {}`);
  findClaude(route.launch);
  const patterns = options.file ?? [];
  const templates = patterns.filter((pattern) => pattern.includes("{}"));
  const files = await gatherFiles(
    outer,
    patterns.filter((pattern) => !templates.includes(pattern)),
  );
  tellWhatIsSkipped(outer, route);

  const question = outer.words.join(" ");
  if (question.includes("{}") && /(^|\s)@\S/.test(question))
    screen.notice("with {} the question is literal, so @path attaches nothing; -f {} attaches each item's file");

  const run = new AbortController();
  const forget = onAbort(outer.signal, () => run.abort(outer.signal.reason));
  const call = { ...outer, signal: run.signal };
  const workers = options.jobs ?? DEFAULT_WORKERS;
  const pool = new SidePool(workers, session.supply);
  const pace = new Pace(workers);
  const notes = notesFor(call, route);
  const progress = new Progress();
  session.pools.add(pool);
  asker.outlastInterrupt?.();

  async function* items(): AsyncGenerator<string> {
    yield* itemsOf(inputChunks(call), options.null ?? false, (message) => screen.notice(message));
    // No sooner: the program that writes stdin may have a prompt on the terminal.
    screen.status(() => progress.label());
  }

  const askItem = async (item: string): Promise<QuestionResult> => {
    const result = await pace.run(run.signal, () =>
      withDeadline(run.signal, options.timeout, async (signal) => {
        const listener = new ItemView(call, route, pace);
        const turn = filesOf(call, item, templates).then((own) => {
          const message = messageFor(call, item, files, own);
          const launch = withExposure(route.launch, call, message);
          return pool.ask({ launch, idleMs: 0, message, notes, listener, signal });
        });
        return resultOf(unlessAborted(turn, signal), route, options).finally(() => listener.close());
      }),
    );
    if (result.hopeless) run.abort(new Failure(`stopped early: ${result.report.text}`, result.status));
    if (!run.signal.aborted) progress.count(result);
    return result;
  };

  let reply = "";
  const unfinished: number[] = [];
  const print = async (item: string, { report, status }: QuestionResult, position: number): Promise<void> => {
    if (run.signal.aborted && status !== STATUS.answered) return void unfinished.push(position);
    if (unfinished.length > 0) screen.notice(`not finished: item ${unfinished.splice(0).join(", ")}`);
    if (options.json) screen.print(JSON.stringify({ input: item, ...report }));
    else if (!report.is_error) screen.print(report.text);
    if (report.is_error) screen.error(`item ${position} (${clip(item, 60)}) failed: ${report.text}`);
    else reply = report.text;
    await asker.drained();
  };

  try {
    await mapInOrder(items(), { workers, signal: run.signal, progress }, askItem, print);
  } catch (error) {
    throw run.signal.aborted ? run.signal.reason : error;
  } finally {
    forget();
    screen.status();
    await pool.close();
    session.pools.delete(pool);
  }
  if (progress.failed > 0) screen.error(`${progress.failed} of ${progress.finished} items failed`);
  return { status: progress.failed > 0 ? STATUS.failed : STATUS.answered, reply };
}

class ItemView extends TurnView {
  constructor(
    call: Call,
    route: Route,
    private readonly pace: Pace,
  ) {
    super(call, route);
  }

  override text(): void {}

  override tool(): void {}

  override subagent(): void {}

  override retry(retry: Retry): void {
    if (retry.rateLimited) this.pace.slowDown();
    super.retry(retry);
  }
}
