import type { Outcome } from "../../protocol/request.ts";
import { STATUS } from "../../system/failure.ts";
import type { Call } from "../call/call.ts";
import { planFor } from "../call/plan.ts";
import { withContext } from "../context/attach.ts";
import { gatherMessage, gatherSchema } from "../question/gather.ts";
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
    return (await import("../each/each.ts")).askEach(call, await planFor(session, request, options, schema));
  const asked = await gatherMessage(call);
  // Only now, since whatever feeds stdin may have been an `ask /new`.
  const plan = await planFor(session, request, options, schema);
  const lone = !asked.literal && /^\/([\w-]+)\s*$/.exec(asked.text)?.[1];
  if (lone) plan.vetCommand = (await import("./unknown.ts")).vetterOf(call, lone);
  const { message, delivered } = await withContext(call, plan, asked);
  const outcome = options.bg
    ? (await import("../jobs/background.ts")).askInBackground(call, plan, message)
    : await (options.command ? (await import("../question/proposal.ts")).propose : answer)(call, plan, message);
  if (outcome.status === STATUS.answered || call.signal.aborted) delivered();
  return outcome;
}
