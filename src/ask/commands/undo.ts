import { resolve } from "node:path";
import { type LastExchange, lastExchangeOf, type ToolUse } from "../../claude/dialogue.ts";
import { type Message, withoutAttachments } from "../../claude/message.ts";
import { isPlanFile } from "../../claude/modes.ts";
import { OWN_PREFIX } from "../../claude/own-server.ts";
import { EDITING_TOOLS } from "../../claude/widening.ts";
import type { Conversation } from "../../conversation/conversation.ts";
import { goOnWithCopy, isOpenInClaude } from "../../conversation/other-claudes.ts";
import { SearchIndex } from "../../conversation/search-index.ts";
import type { Store } from "../../conversation/store.ts";
import { undoLast } from "../../conversation/undo.ts";
import type { Outcome } from "../../protocol/request.ts";
import { clip } from "../../render/ansi.ts";
import { counted, named, pathFrom } from "../../render/prose.ts";
import { stateDirectory } from "../../settings/paths.ts";
import { changedFiles } from "../../snapshots/changes.ts";
import { addToJournal, Journal } from "../../snapshots/journal.ts";
import { usageError } from "../../system/failure.ts";
import { unlessAborted } from "../../system/waiting.ts";
import type { Call } from "../call/call.ts";
import { realDirectoryOf } from "../call/choices.ts";
import { routeFor } from "../call/route.ts";
import { gatherFiles } from "../question/gather.ts";
import { answer } from "../question/question.ts";
import { Recent } from "../session/recent.ts";
import { confirm, waitingOn } from "./show.ts";

type TakenBack = Omit<LastExchange, "inPlanMode">;

const FILES_NAMED = 5;
/** What these did cannot be told from the transcript. */
const MAY_CHANGE_FILES = new RegExp(`^(Bash|Agent|Task|(?!${OWN_PREFIX})mcp__.*)$`);

export async function undo(call: Call): Promise<Outcome> {
  const { session, request, options, signal } = call;
  const conversation = session.conversation(request.env, options.chat);
  const { store } = conversation;
  const taken = conversation.withoutClaude(signal, waitingOn(call), async () => {
    await conversation.files.settle(request.env);
    const exchange = takeBack(call, conversation);
    return { ...exchange, canRestore: noteFilesLeft(store, "undo", exchange.uuids) };
  });
  const { message, tools, canRestore } = await unlessAborted(taken, signal);
  const effects = effectsOf(call, tools);
  const data = { conversation_id: store.record.id ?? null, question: message.text, ...effects };
  const outcome = confirm(call, data, `took back: ${titleOf(message)}`);
  tellOf(call, effects);
  if (canRestore) call.screen.notice("until your next question, /undo --files (or /rewind) restores those files");
  return outcome;
}

/** After an error, /undo is meant for the question that failed, even if that never reached the transcript. */
export function unrecordedFailure({ failedQuestion, store }: Conversation): TakenBack | undefined {
  return failedQuestion && !store.record.resumeAt
    ? { message: failedQuestion.message, tools: [], uuids: [] }
    : undefined;
}

/** No claude may be running on the conversation. */
export function takeBack({ session, request, screen }: Call, conversation: Conversation): TakenBack {
  const { store } = conversation;
  const { id = "" } = store.record;
  const failure = unrecordedFailure(conversation);
  conversation.failedQuestion = undefined;
  let undone = failure;
  if (!undone) {
    const where = { env: request.env, cwd: realDirectoryOf(request) };
    if (isOpenInClaude(store, request.env)) screen.notice(goOnWithCopy(store, where));
    undone = undoLast(store, where);
    new SearchIndex(stateDirectory(request.env)).forget(id);
  }
  session.recent = new Recent();
  return undone;
}

/** The uuid of each question that was ever asked, since a turn that is taken back keeps its line in the ledger. */
export function turnsOf(store: Store): (string | undefined)[] {
  return store.spending().flatMap(({ outcome, question }) => (outcome === "background" ? [] : [question]));
}

/** For an exchange that goes while its changes stay. Returns whether it has any. */
function noteFilesLeft(store: Store, kind: "undo" | "retry", uuids: string[]): boolean {
  const turns = turnsOf(store);
  const { questions, changes } = new Journal(store.snapshots).workOfExchange(uuids, turns);
  const hasChanges = changedFiles(changes).length > 0;
  if (hasChanges) addToJournal(store.snapshots, { kind, questions, turns: turns.length });
  return hasChanges;
}

export function titleOf({ text }: Message): string {
  return clip(withoutAttachments(text), 60);
}

export async function retry(call: Call): Promise<Outcome> {
  const { session, request, screen } = call;
  const stray = (["system", "role", "schema", "command", "last"] as const).find((option) => call.options[option]);
  if (stray) throw usageError(`--${stray} does not go with /retry`);
  const conversation = session.conversation(request.env, call.options.chat);
  const { store, failedQuestion } = conversation;
  const { resumeAt, system, id } = store.record;
  // A question that failed has been taken back already, and the exchange before it must stay.
  const recorded = failedQuestion ? undefined : lastExchangeOf(store.transcript(request.env));
  const last = failedQuestion ?? recorded;
  if (!last) throw usageError("there is no question to ask again in this conversation");

  const options = { ...call.options, plan: call.options.plan || last.inPlanMode };
  const attachments = [...last.message.attachments, ...(await gatherFiles(call, options.file))];
  const route = await routeFor(session, request, options);
  // Without its first exchange, the conversation would begin anew with another system prompt.
  if (id) route.prompts = { standing: () => system };
  if (recorded && !resumeAt) {
    route.makeRoom = (): void => {
      noteFilesLeft(store, "retry", recorded.uuids);
      tellOf(call, effectsOf(call, undoLast(store, route.launch, recorded.uuids[0]).tools));
    };
  }
  session.recent = new Recent();
  screen.notice(`asking again: ${clip(withoutAttachments(last.message.text), 58)}`);
  return answer({ ...call, options }, route, { ...last.message, attachments });
}

interface Effects {
  changed_files: string[];
  /** Commands, subagents and MCP tools. */
  other_tool_calls: number;
}

function effectsOf({ request }: Call, tools: ToolUse[]): Effects {
  const files = tools.flatMap(({ name, input: { file_path: file, notebook_path: path = file }, outcome }) =>
    EDITING_TOOLS.includes(name) &&
    outcome?.state === "ok" &&
    typeof path === "string" &&
    !isPlanFile(path, request.env)
      ? resolve(request.cwd, path)
      : [],
  );
  const others = tools.filter(({ name, outcome }) => MAY_CHANGE_FILES.test(name) && outcome?.state !== "denied");
  return { changed_files: [...new Set(files)], other_tool_calls: others.length };
}

function tellOf({ request, screen }: Call, { changed_files: files, other_tool_calls: others }: Effects): void {
  const cwd = realDirectoryOf(request);
  const names = named(
    files.map((file) => pathFrom(cwd, file)),
    FILES_NAMED,
  );
  if (files.length > 0) screen.notice(`its tools had changed ${names}, and those changes stay`);
  if (others > 0) screen.notice(`it had run ${counted(others, "command")}; any files changed that way stay changed`);
}
