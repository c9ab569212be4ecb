import type { Message } from "../../claude/message.ts";
import type { Outcome } from "../../protocol/request.ts";
import { STATUS } from "../../system/failure.ts";
import type { Call } from "../call/call.ts";
import { withDeadline } from "../call/deadline.ts";
import { routeFor } from "../call/route.ts";
import { accountOf } from "../context/last-command.ts";
import { holdsPrivateCommand } from "../context/private-paste.ts";
import { lastCommandIn } from "../context/shell-history.ts";
import { likenessOf } from "../handover/likeness.ts";
import { answer } from "../question/question.ts";

const NOTHING_SENT = { status: STATUS.answered };

/** At the prompt after the one that had claude's command. If that is what ran, the conversation goes on. */
export async function goOn(base: Omit<Call, "options" | "words" | "literal">): Promise<Outcome> {
  const { session, request, screen } = base;
  const { handed } = session.recent;
  if (!handed || handed.isOver) return NOTHING_SENT;
  handed.isOver = true;
  const { options } = handed;
  screen.quiet = options.quiet ?? false;

  const ran = lastCommandIn(request.lines ?? [], request.name);
  if (ran?.number !== handed.lineNumber || holdsPrivateCommand(ran.line)) return NOTHING_SENT;
  const likeness = likenessOf(ran.line, handed.command);
  if (likeness === "same program")
    screen.notice(`that was not claude's command, so nothing was sent; \`${request.name} -l\` sends it`);
  if (likeness !== "edit") return NOTHING_SENT;

  const route = await routeFor(session, request, options);
  // The command may have changed to another account, whose conversation knows nothing of it.
  if (route.conversation?.store.directory !== handed.conversation) return NOTHING_SENT;
  session.recent.handed = undefined;
  return withDeadline(base.signal, options.timeout, async (signal) => {
    const call = { ...base, signal, options, words: [], literal: true };
    const { attachment, remark } = await accountOf(call, ran);
    screen.remark(remark);
    const text = "I have run your command in my shell, as shown here. Go on from there.";
    const message: Message = { text, literal: true, attachments: [attachment] };
    const outcome = await answer(call, route, message);
    if (outcome.status === STATUS.answered || signal.aborted) session.update({ attached: ran.number });
    return outcome;
  });
}
