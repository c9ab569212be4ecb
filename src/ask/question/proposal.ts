import { type Attachment, type Message, withoutAttachments } from "../../claude/message.ts";
import { utterancesOf } from "../../claude/dialogue.ts";
import { excerpt } from "../../context/excerpt.ts";
import { runnable } from "../../proposal/runnable.ts";
import type { Outcome } from "../../protocol/request.ts";
import { STATUS } from "../../system/failure.ts";
import type { Call } from "../call/call.ts";
import type { Route } from "../call/route.ts";
import { tellWhatIsSkipped } from "../call/skipped.ts";
import { noteOf } from "../context/attach.ts";
import { warnOfDanger } from "../handover/warning.ts";
import { type Exchange, EXCHANGES_KEPT } from "../session/recent.ts";
import { lastAnswerOf, printResult, send } from "./question.ts";
import { replyIn } from "./shape.ts";
import { TurnView } from "./turn-view.ts";

/** Of each earlier exchange, so that the request stays small. */
const BYTES = { question: 400, answer: 1000 };

/** Asks for one command line. `gist` is what to remember of a request that we wrote about the last command. */
export async function propose(call: Call, route: Route, message: Message, gist?: string): Promise<Outcome> {
  const { session, request, options, screen } = call;
  const byKey = request.op === "widget";
  tellWhatIsSkipped(call, route);
  const attachments = [...(byKey ? recollection(call) : []), ...message.attachments];
  const view = new TurnView(call, route);
  const result = await send(call, route, { ...message, attachments }, view);
  view.close();

  const { is_error: failed, text: command } = result.report;
  const exchange = shortened({
    question: gist ?? message.text,
    answer: failed ? result.whole : command,
  });
  // Words after a leading space go no further than this one request.
  const remembered = request.commandLine && (byKey || gist) && !/^\s+\S/.test(request.commandLine.text);
  if (remembered && result.whole && !result.problem) session.recent.add("proposals", exchange);
  if (failed) return printResult(call, result, false);
  if (remembered) session.recent.untold = exchange;
  if (!byKey && !call.asker.events) session.recent.answer = lastAnswerOf(result, options);

  const placed = gist !== undefined && request.editable === true && !options.json;
  const outcome = printResult(call, result, placed);
  const { prose } = replyIn(result.whole, request.env);
  if (prose) screen.notice(prose);
  warnOfDanger(call, command);
  if (byKey) return { status: STATUS.answered, reply: runnable(command, request.shell) };
  return { ...outcome, command: placed ? runnable(command, request.shell) : undefined };
}

/** The conversation's end, and the key's own last replies. */
function recollection({ session, request }: Call): Attachment[] {
  // First, since it notices a change of account.
  const { store } = session.conversation(request.env);
  const { exchanges, proposals } = session.recent;
  const said = exchanges.length > 0 ? exchanges : exchangesIn(store.transcript(request.env), store.record.resumeAt);
  if (said.length + proposals.length === 0) return [];
  const data = { conversation: said.map(shortened), earlier_requests_to_you: proposals };
  return [noteOf("What was last said in this shell, the oldest first, in case the request refers to it.", data)];
}

function exchangesIn(transcript: string, last: string | undefined): Exchange[] {
  const exchanges: Exchange[] = [];
  for (const { role, text } of utterancesOf(transcript, last)) {
    const open = exchanges.at(-1);
    if (role === "user") exchanges.push({ question: withoutAttachments(text), answer: "" });
    else if (open) open.answer = text;
  }
  return exchanges.slice(-EXCHANGES_KEPT);
}

function shortened({ question, answer }: Exchange): Exchange {
  return { question: excerpt(question, BYTES.question), answer: excerpt(answer, BYTES.answer) };
}
