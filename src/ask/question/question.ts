import { modelOf } from "../../claude/launch.ts";
import { isCommand, type Message } from "../../claude/message.ts";
import type { TurnWithChanges } from "../../conversation/conversation.ts";
import type { Outcome } from "../../protocol/request.ts";
import { cellsOf } from "../../render/ansi.ts";
import { LiveAnswer } from "../../render/answer.ts";
import { lineOf, named, pathFrom } from "../../render/prose.ts";
import { visible } from "../../render/sanitize.ts";
import { STATUS } from "../../system/failure.ts";
import { settlesWithin, unlessAborted } from "../../system/waiting.ts";
import { notesFor } from "../briefing/notes.ts";
import type { Call } from "../call/call.ts";
import { nameOfMode } from "../call/choices.ts";
import { needsInputFolder, withExposure } from "../call/exposure.ts";
import { inRootIfPossible } from "../call/lean.ts";
import { modeIn, type Route } from "../call/route.ts";
import { tellWhatIsSkipped } from "../call/skipped.ts";
import { isShaped, type Options } from "../options/parse.ts";
import type { QuestionResult } from "../session/question-result.ts";
import type { LastAnswer } from "../session/recent.ts";
import { ringIfLong } from "./attention.ts";
import { budgetOf } from "./budget.ts";
import { statusOfCondition } from "./condition.ts";
import { resultOf } from "./result.ts";
import { TurnView } from "./turn-view.ts";

/** How long the prompt may be held back after Ctrl+C, to name the files that had been changed. */
const INTERRUPTED_TURN_MS = 300;

/** Sends one question and prints its answer. */
export async function answer(call: Call, route: Route, message: Message): Promise<Outcome> {
  const { options, screen } = call;
  tellWhatIsSkipped(call, route);
  const streams =
    (screen.display.stdoutIsTerminal || options.stream) && !call.asker.events && !options.json && !isShaped(options);
  const live = streams ? new LiveAnswer(screen, options.raw ?? false) : undefined;
  const budget = budgetOf(route.launch.maxCost);
  const view = new TurnView(call, route, live, budget);
  const result = await send(call, route, message, view);
  const shown = view.close();
  const outcome = printResult(call, result, shown);
  if (view.hasRunTool && screen.display.stderrIsTerminal) await tellOfChanges(call, route, result);
  if (budget?.overshoot && !result.report.is_error) screen.notice(budget.overshoot);
  ringIfLong(call, route, result);
  if (result.report.is_error) return outcome;
  const { recent } = call.session;
  // What a program asks over a socket is not on this shell's screen.
  if (!call.asker.events) recent.answer = lastAnswerOf(result, options, shown ? live : undefined);
  if (recent.handed?.during === call.request)
    return { ...outcome, ...(await import("../handover/hand-over.ts")).place(call, recent.handed) };
  live?.hintAtBlocks();
  return outcome;
}

async function tellOfChanges({ screen }: Call, { launch }: Route, { changed }: QuestionResult): Promise<void> {
  if (!changed || !(await settlesWithin(changed, INTERRUPTED_TURN_MS))) return;
  const names = (await changed).map((file) => visible(pathFrom(launch.cwd, file)));
  const { columns } = screen.display;
  const titleWith = (most: number): string => `Changed ${named(names, most)}`;
  const most = [6, 5, 4, 3, 2].find((count) => cellsOf(titleWith(count)) + 16 < columns) ?? 1;
  if (names.length > 0) screen.progress(lineOf(titleWith(most), "/diff", columns));
}

export function lastAnswerOf({ report, whole }: QuestionResult, options: Options, live?: LiveAnswer): LastAnswer {
  if (options.command) return { text: report.text, blocks: [{ language: "sh", code: report.text }] };
  return { text: options.code ? whole : report.text, blocks: live?.blocks, chat: options.chat };
}

/** Takes its place in the conversation before it returns. */
export function send(call: Call, route: Route, message: Message, listener: TurnView): Promise<QuestionResult> {
  const { session, options, signal, asker } = call;
  const question = {
    launch: withExposure(inRootIfPossible(route.launch, message), call, message),
    message,
    notes: notesFor(call, route),
    idleMs: route.idleMs,
    listener,
    signal,
    inputs: needsInputFolder(call, message) ? call.inputs : undefined,
  };
  const turn = call.inputs.holdDuring<TurnWithChanges>(() =>
    route.conversation ? route.conversation.ask(question, route.prompts, route.makeRoom) : session.side.ask(question),
  );
  asker.placed?.();
  if (route.conversation) session.noteUse(route.conversation);
  const { recent } = session;
  // The asker does not wait for claude to obey an interrupt; the next question does.
  return resultOf(unlessAborted(turn, signal), route, options).then((result) => {
    session.noteResult(result, options.chat);
    if (route.conversation && options.chat === undefined) noteChoices(call, route);
    if (route.conversation && options.chat === undefined && !result.report.is_error && !isCommand(message))
      recent.add("exchanges", { question: message.text, answer: result.whole });
    return {
      ...result,
      changed: turn.then(
        ({ changed = [] }) => changed,
        () => [],
      ),
    };
  });
}

/** For $CC_STATUS. An approval can have changed the mode, and -m holds for one question only. */
function noteChoices({ session, options }: Call, { launch, conversation }: Route): void {
  const mode = modeIn(launch.cwd, session.state.mode, conversation?.store.record) ?? launch.claudesMode ?? "default";
  session.choices = { model: (options.model && session.choices?.model) || modelOf(launch), mode: nameOfMode(mode) };
}

export function printResult(
  { screen, options }: Pick<Call, "screen" | "options">,
  result: QuestionResult,
  shown: boolean,
): Outcome {
  const { report } = result;
  const status = options.if ? statusOfCondition(result) : result.status;
  screen.status();
  if (options.json && status !== STATUS.usage) screen.print(JSON.stringify(report));
  else if (!report.is_error && !shown && !options.if) screen.print(report.text);
  if (report.is_error && status !== STATUS.interrupted) screen.error(report.text);
  return { status, reply: report.is_error ? "" : report.text };
}
