import type { Outcome } from "../../protocol/request.ts";
import { STATUS } from "../../system/failure.ts";
import type { Call } from "../call/call.ts";
import { tellOfOtherProject } from "../call/projects.ts";
import { routeFor } from "../call/route.ts";
import { withContext } from "../context/attach.ts";
import { gatherMessage, gatherSchema, tellOfTrailingOption } from "../question/gather.ts";
import { answer } from "../question/question.ts";

/** For words that name no command of ours. */
export async function askQuestion(call: Call): Promise<Outcome> {
  const { session, request, options, screen } = call;
  if (session.setup.withoutHelper) {
    session.tellOnce("cold", () =>
      screen.notice(
        "no helper can be reached from here (it has ended, or its runtime directory is full or gone), so each question starts its own claude; the conversation is kept",
      ),
    );
  }
  const schema = await gatherSchema(call);
  if (options.each)
    return (await import("../each/each.ts")).askEach(call, await routeFor(session, request, options, schema));
  if (options.follow)
    return (await import("../follow/follow.ts")).follow(call, await routeFor(session, request, options));
  const asked = await gatherMessage(call);
  tellOfTrailingOption(call);
  // Only now, since whatever feeds stdin may have been an `ask /new`.
  const route = await routeFor(session, request, options, schema);
  const { message, delivered, tookCommands } = await withContext(call, route, asked);
  tellOfOtherProject(call, route);
  const outcome = options.bg
    ? (await import("../jobs/background.ts")).askInBackground(call, route, message)
    : await (options.command ? (await import("../question/proposal.ts")).propose : answer)(call, route, message);
  const wasAnswered = outcome.status === STATUS.answered || (options.if && outcome.status === STATUS.no);
  if (!wasAnswered && !call.signal.aborted) return outcome;
  delivered();
  return { ...outcome, tookCommands };
}
