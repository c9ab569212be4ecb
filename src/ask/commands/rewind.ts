import { lastExchangeOf } from "../../claude/dialogue.ts";
import type { Message } from "../../claude/message.ts";
import type { Conversation } from "../../conversation/conversation.ts";
import type { Outcome } from "../../protocol/request.ts";
import { counted, wrapped } from "../../render/prose.ts";
import { type Change, changedFiles, fileOf } from "../../snapshots/changes.ts";
import { addToJournal, Journal, type Work } from "../../snapshots/journal.ts";
import { CHANGED_SINCE, planReversal, type Restoration, restore } from "../../snapshots/restore.ts";
import { Failure, usageError } from "../../system/failure.ts";
import { unlessAborted } from "../../system/waiting.ts";
import type { Call } from "../call/call.ts";
import { limitsOf, listOf, nameOf } from "./coverage.ts";
import { agrees, confirm, waitingOn } from "./show.ts";
import { takeBack, titleOf, turnsOf, unrecordedFailure } from "./undo.ts";

/** What a rewind would take back. There is no question if /undo has taken it back already, and left its files. */
interface Subject {
  work: Work;
  question?: { message: Message; uuid: string | undefined };
}

const ENDS_TASKS = "claude has to restart, which ends its background tasks";
const CHANGED_MEANWHILE = "the conversation has changed meanwhile, so nothing was done";

export async function rewind(call: Call): Promise<Outcome> {
  const { session, request, options, screen, signal } = call;
  const { env } = request;
  const conversation = session.conversation(env, options.chat);
  const { store } = conversation;
  const snapshots = { directory: store.snapshots, env };
  const finding = conversation.withFiles(env, signal, waitingOn(call), () => subjectIn(call, conversation));
  const { work, question } = await unlessAborted(finding, signal);
  const plan = planReversal(work.changes);
  const limits = work.questions.length > 0 ? limitsOf(call, work) : [];
  const heading = question ? `Take back: ${titleOf(question.message)}` : "Restore the files that /undo has left:";
  const endsTasks = conversation.hasBackgroundWork;
  const asks = plan.changes.length > 0 || endsTasks;
  if (asks) await requireConsent(call, "/rewind", heading, plan, endsTasks ? [...limits, ENDS_TASKS] : limits);

  const rewinding = conversation.withoutClaude(signal, waitingOn(call), async () => {
    const now = subjectIn(call, conversation);
    if (now.question?.uuid !== question?.uuid) throw new Failure(CHANGED_MEANWHILE);
    // The files come first: after a kill half-way, the exchange is still there for another /rewind to finish.
    const done = await restore(snapshots, plan.changes, work.began);
    const questions = hasFailed(done) ? [] : work.questions;
    if (questions.length + done.changes.length > 0)
      addToJournal(store.snapshots, { kind: "rewind", questions, changes: done.changes });
    if (hasFailed(done)) throw failureOf(call, done, "The exchange stays, and /rewind tries again");
    if (question) takeBack(call, conversation);
    return done;
  });
  const done = await unlessAborted(rewinding, signal);
  const data = {
    conversation_id: store.record.id ?? null,
    question: question?.message.text ?? null,
    left_out: work.omissions,
  };
  const restored =
    done.changes.length > 0
      ? `restored ${counted(done.changes.length, "file")}; /redo reverses that`
      : "no file was restored";
  const outcome = report(
    call,
    data,
    question ? [`took back: ${titleOf(question.message)}`, restored] : [restored],
    plan,
    done,
  );
  if (!asks || !request.display.stderrIsTerminal) for (const limit of limits) screen.notice(limit);
  if (work.changes.length === 0 && changedFiles(new Journal(store.snapshots).latest.changes).length > 0)
    screen.notice("what /diff shows is from an earlier exchange; each /rewind goes one further back");
  return outcome;
}

export async function redo(call: Call): Promise<Outcome> {
  const { session, request, options, signal } = call;
  const { env } = request;
  const conversation = session.conversation(env, options.chat);
  const { store } = conversation;
  const { rewinds } = new Journal(store.snapshots);
  const last = rewinds.at(-1);
  if (!last) throw usageError("no /rewind has replaced any file in this conversation");
  const plan = planReversal(last.changes);
  if (plan.changes.length > 0) await requireConsent(call, "/redo", "Put back what /rewind replaced:", plan, []);

  const redoing = conversation.withFiles(env, signal, waitingOn(call), async () => {
    if (new Journal(store.snapshots).rewinds.length !== rewinds.length) throw new Failure(CHANGED_MEANWHILE);
    const done = await restore({ directory: store.snapshots, env }, plan.changes, Infinity);
    if (hasFailed(done)) throw failureOf(call, done, "/redo tries again");
    addToJournal(store.snapshots, { kind: "redo", changes: done.changes });
    // Things now stand as after a plain /undo, so the next /rewind is for these same files.
    addToJournal(store.snapshots, { kind: "undo", questions: last.questions, turns: turnsOf(store).length });
    return done;
  });
  const done = await unlessAborted(redoing, signal);
  return report(
    call,
    {},
    [`put back ${counted(done.changes.length, "file")}; the exchange itself stays taken back`],
    plan,
    done,
  );
}

function subjectIn({ request }: Call, conversation: Conversation): Subject {
  const { store } = conversation;
  const journal = new Journal(store.snapshots);
  const turns = turnsOf(store);
  const left = journal.leftByUndo(turns.length);
  if (changedFiles(left.changes).length > 0) return { work: left };
  const last = unrecordedFailure(conversation) ?? lastExchangeOf(store.transcript(request.env));
  if (!last) throw usageError("there is no exchange to take back in this conversation");
  return { work: journal.workOfExchange(last.uuids, turns), question: { message: last.message, uuid: last.uuids[0] } };
}

async function requireConsent(
  call: Call,
  command: string,
  heading: string,
  plan: Restoration,
  limits: string[],
): Promise<void> {
  const verbOf = ({ before, after }: Change): string => (!after ? "remove" : before ? "restore" : "recreate");
  const lines = [
    heading,
    ...plan.changes.map((change) => `  ${verbOf(change).padEnd(8)}  ${nameOf(call, fileOf(change))}`),
    ...plan.leftAlone.map(({ file, why }) => `  leave     ${nameOf(call, file)} (${why})`),
    ...limits.map((limit) => wrapped(`Note: ${limit}.`, call.request.display.columns)),
    "Go ahead?",
  ];
  if (!(await agrees(call, command, lines.join("\n")))) throw new Failure("nothing was changed");
}

function hasFailed({ leftAlone }: Restoration): boolean {
  return leftAlone.some(({ why }) => why !== CHANGED_SINCE);
}

function failureOf(call: Call, { leftAlone }: Restoration, advice: string): Failure {
  return new Failure(`could not restore ${listOf(call, leftAlone)}. ${advice}`);
}

function report(
  call: Call,
  data: object,
  [first = "", ...more]: string[],
  plan: Restoration,
  done: Restoration,
): Outcome {
  const leftAlone = [...plan.leftAlone, ...done.leftAlone];
  const outcome = confirm(call, { ...data, restored_files: done.changes.map(fileOf), left_alone: leftAlone }, first);
  for (const line of call.options.json ? [] : more) call.screen.notice(line);
  if (leftAlone.length > 0) call.screen.notice(`left alone: ${listOf(call, leftAlone)}`);
  return outcome;
}
