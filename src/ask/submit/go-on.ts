import type { Message } from "../../claude/message.ts";
import type { Outcome } from "../../protocol/request.ts";
import { STATUS } from "../../system/failure.ts";
import type { Call } from "../call/call.ts";
import { withDeadline } from "../call/deadline.ts";
import { tellOfOtherProject } from "../call/projects.ts";
import { routeFor } from "../call/route.ts";
import { SUSPENDED } from "../context/choose.ts";
import { accountOf } from "../context/last-command.ts";
import { holdsPrivateCommand } from "../context/private-paste.ts";
import { lastCommandIn } from "../context/shell-history.ts";
import { likenessOf } from "../handover/likeness.ts";
import { answer } from "../question/question.ts";

const NOTHING_SENT = { status: STATUS.answered };

/**
 * At the prompt after the one that had claude's command. If that is what ran, the conversation goes on. The request's
 * word, from a shell that can tell, is 0 if the line was cleared on the way, and otherwise any other number.
 */
export async function goOn(base: Omit<Call, "options" | "words" | "literal">): Promise<Outcome> {
  const { session, request, screen } = base;
  const { handed } = session.recent;
  if (!handed || handed.isOver) return NOTHING_SENT;
  handed.isOver = true;
  const { options } = handed;
  screen.quiet = options.quiet ?? false;

  const ran = lastCommandIn(request.lines ?? [], request.name);
  if (ran?.number !== handed.lineNumber || holdsPrivateCommand(ran.line)) return NOTHING_SENT;
  const [shortest] = request.args;
  const likeness = likenessOf(ran.line, handed.command, shortest ? shortest === "0" : undefined);
  if (likeness === "same program")
    screen.notice(`that was not claude's command, so nothing was sent; \`${request.name} -l\` sends it`);
  if (likeness !== "edit") return NOTHING_SENT;
  if (SUSPENDED.includes(ran.status)) {
    handed.wasSuspended = true;
    screen.notice("that command is suspended, so nothing was sent; ask again when it has ended");
    return NOTHING_SENT;
  }

  const route = await routeFor(session, request, options);
  // The command may have changed to another account, whose conversation knows nothing of it.
  if (route.conversation?.store.directory !== handed.conversation) return NOTHING_SENT;
  session.recent.handed = undefined;
  return withDeadline(base.signal, options.timeout, async (signal) => {
    const call = { ...base, signal, options, words: [], literal: true };
    const { attachment, remark } = await accountOf(call, ran);
    screen.remark(`· claude goes on ${remark}`);
    tellOfOtherProject(call, route);
    const interrupted = ran.status === STATUS.interrupted ? ", and stopped it with Ctrl+C" : "";
    const text = `I ran that command myself, in my own shell${interrupted}. Go on from there.`;
    const message: Message = { text, literal: true, attachments: [attachment] };
    const outcome = await answer(call, route, message);
    if (outcome.status === STATUS.answered || signal.aborted) session.update({ attached: ran.number });
    return outcome;
  });
}
