import { relative, resolve } from "node:path";
import { lastExchangeOf, type ToolUse } from "../../claude/dialogue.ts";
import { withoutAttachments } from "../../claude/message.ts";
import { isPlanFile } from "../../claude/modes.ts";
import { OWN_PREFIX } from "../../claude/own-server.ts";
import { EDITING_TOOLS } from "../../claude/widening.ts";
import { goOnWithCopy, isOpenInClaude } from "../../conversation/other-claudes.ts";
import { SearchIndex } from "../../conversation/search-index.ts";
import { undoLast } from "../../conversation/undo.ts";
import type { Outcome } from "../../protocol/request.ts";
import { clip } from "../../render/ansi.ts";
import { counted } from "../../render/prose.ts";
import { stateDirectory } from "../../settings/paths.ts";
import { usageError } from "../../system/failure.ts";
import { unlessAborted } from "../../system/waiting.ts";
import type { Call } from "../call/call.ts";
import { realDirectoryOf } from "../call/choices.ts";
import { routeFor } from "../call/route.ts";
import { gatherFiles } from "../question/gather.ts";
import { answer } from "../question/question.ts";
import { Recent } from "../session/recent.ts";
import { confirm, waitingOn } from "./show.ts";

const FILES_NAMED = 5;
/** What these did cannot be told from the transcript. */
const MAY_CHANGE_FILES = new RegExp(`^(Bash|Agent|Task|(?!${OWN_PREFIX})mcp__.*)$`);

export async function undo(call: Call): Promise<Outcome> {
  const { session, request, options, signal } = call;
  const conversation = session.conversation(request.env, options.chat);
  const { store } = conversation;
  const where = { env: request.env, cwd: realDirectoryOf(request) };
  const taken = conversation.withoutClaude(signal, waitingOn(call), () => {
    const { failedQuestion } = conversation;
    const { id = "", resumeAt } = store.record;
    conversation.failedQuestion = undefined;
    // After an error, /undo is meant for the question that failed, even if that never reached the transcript.
    if (failedQuestion && !resumeAt) return { message: failedQuestion.message, tools: [] };
    if (isOpenInClaude(store, request.env)) call.screen.notice(goOnWithCopy(store, where));
    const undone = undoLast(store, where);
    new SearchIndex(stateDirectory(request.env)).forget(id);
    return undone;
  });
  const { message, tools } = await unlessAborted(taken, signal);
  session.recent = new Recent();
  const effects = effectsOf(call, tools);
  const data = { conversation_id: store.record.id ?? null, question: message.text, ...effects };
  const outcome = confirm(call, data, `took back: ${clip(withoutAttachments(message.text), 60)}`);
  tellOf(call, effects);
  return outcome;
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
    route.makeRoom = (): void => tellOf(call, effectsOf(call, undoLast(store, route.launch, recorded.uuids[0]).tools));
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
  const names = files.slice(0, FILES_NAMED).map((file) => (file.startsWith(`${cwd}/`) ? relative(cwd, file) : file));
  const more = files.length > FILES_NAMED ? ` and ${files.length - FILES_NAMED} more` : "";
  if (files.length > 0) screen.notice(`its tools had changed ${names.join(", ")}${more}, and those changes stay`);
  if (others > 0) screen.notice(`it had run ${counted(others, "command")}; any files changed that way stay changed`);
}
