import { findClaude } from "../../claude/launch.ts";
import type { Retry } from "../../claude/turn.ts";
import { InputFolder } from "../../conversation/input-folders.ts";
import { SidePool } from "../../conversation/side-pool.ts";
import { itemsOf } from "../../input/items.ts";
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
import { type Budget, budgetOf } from "../question/budget.ts";
import { gatherFiles, tellOfTrailingOption } from "../question/gather.ts";
import { resultOf } from "../question/result.ts";
import { inputChunks } from "../question/stdin.ts";
import { BatchView } from "../question/turn-view.ts";
import type { QuestionResult } from "../session/question-result.ts";
import { filesOf, messageFor } from "./item.ts";
import { mapInOrder } from "./order.ts";
import { Pace } from "./pace.ts";
import { printAnswer } from "./print.ts";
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
  tellOfTrailingOption(outer);

  const question = outer.words.join(" ");
  if (question.includes("{}") && /(^|\s)@\S/.test(question))
    screen.notice("with {} the question is literal, so @path attaches nothing; -f {} attaches each item's file");

  const run = new AbortController();
  /** At the cost limit no more items are taken, but those under way may finish. */
  const taking = new AbortController();
  const forget = onAbort(outer.signal, () => run.abort(outer.signal.reason));
  onAbort(run.signal, () => taking.abort(run.signal.reason));
  const call = { ...outer, signal: run.signal };
  const workers = options.jobs ?? DEFAULT_WORKERS;
  const pool = new SidePool(workers, session.supply);
  const pace = new Pace(workers);
  const budget = budgetOf(route.launch.maxCost);
  const notes = notesFor(call, route);
  const progress = new Progress();
  session.pools.add(pool);
  asker.outlastInterrupt?.();

  async function* items(): AsyncGenerator<string> {
    const chunks = inputChunks({ ...call, signal: taking.signal });
    yield* itemsOf(chunks, options.null ?? false, (message) => screen.notice(message));
    // No sooner: the program that writes stdin may have a prompt on the terminal.
    screen.status(() => progress.label());
  }

  const askWorker = (item: string, signal: AbortSignal): Promise<QuestionResult> => {
    const own = { ...call, signal, inputs: new InputFolder(request.env, call.inputs) };
    const listener = new ItemView(own, route, pace, budget);
    const turn = own.inputs.holdDuring(async () => {
      const message = messageFor(own, item, files, await filesOf(own, item, templates));
      return pool.ask({
        launch: withExposure(route.launch, own, message),
        idleMs: 0,
        message,
        notes,
        listener,
        signal,
      });
    });
    return resultOf(unlessAborted(turn, signal), route, options).finally(() => listener.close());
  };

  /** Undefined for an item that the cost limit has stopped. */
  const askItem = async (item: string): Promise<QuestionResult | undefined> => {
    const result = await pace.run(run.signal, async () =>
      budget?.isUsedUp ? undefined : withDeadline(run.signal, options.timeout, (signal) => askWorker(item, signal)),
    );
    if (!result || (result.problem === "cost" && budget?.isUsedUp))
      return void taking.abort(new Failure("at the limit"));
    if (result.hopeless) run.abort(new Failure(`stopped early: ${result.report.text}`, result.status));
    if (!run.signal.aborted) progress.count(result);
    return result;
  };

  let reply = "";
  let lastPosition = 0;
  let hasAnswered = false;
  let anyYes = false;
  const unfinished: { position: number; item: string }[] = [];
  const print = async (item: string, result: QuestionResult | undefined, position: number): Promise<void> => {
    if (!result || (run.signal.aborted && result.report.is_error)) return void unfinished.push({ position, item });
    const { report } = result;
    lastPosition = position;
    const passed = unfinished.splice(0).map((one) => one.position);
    if (passed.length > 0) screen.notice(`not finished: item ${passed.join(", ")}`);
    printAnswer(call, item, report, !hasAnswered);
    if (report.is_error) screen.error(`item ${position} (${clip(item, 60)}) failed: ${report.text}`);
    else {
      reply = report.text;
      hasAnswered = true;
      anyYes ||= report.answer === true;
    }
    await asker.drained();
  };

  try {
    await mapInOrder(items(), { workers, signal: taking.signal, progress }, askItem, print);
  } catch (error) {
    if (run.signal.aborted) throw run.signal.reason;
    if (!taking.signal.aborted || !budget) throw error;
    const [next] = unfinished;
    const place = next ? `from item ${next.position} (${clip(next.item, 60)}) on` : `after item ${lastPosition}`;
    throw budget.failure(`; nothing ${place} was answered`);
  } finally {
    forget();
    screen.status();
    await pool.close();
    session.pools.delete(pool);
  }
  if (budget?.overshoot) screen.notice(budget.overshoot);
  if (progress.failed > 0) {
    screen.error(`${progress.failed} of ${progress.finished} items failed`);
    return { status: options.if ? STATUS.undecided : STATUS.failed, reply };
  }
  return { status: options.if && !anyYes ? STATUS.no : STATUS.answered, reply };
}

class ItemView extends BatchView {
  constructor(
    call: Call,
    route: Route,
    private readonly pace: Pace,
    budget: Budget | undefined,
  ) {
    super(call, route, undefined, budget);
  }

  override retry(retry: Retry): void {
    if (retry.rateLimited) this.pace.slowDown();
    super.retry(retry);
  }
}
