import type { Wish } from "../../conversation/lineup.ts";
import type { Need } from "../../conversation/standby.ts";
import type { Request } from "../../protocol/request.ts";
import { placesDirectory } from "../../settings/paths.ts";
import { anywhere } from "../call/lean.ts";
import { planFor } from "../call/plan.ts";
import type { Options } from "../options/parse.ts";
import type { ShellSession } from "../session/shell-session.ts";
import { noteAsking } from "./lately.ts";

/** Lines up a claude for each kind of question that may come next, and that would have to start one. */
export async function anticipate(session: ShellSession, request: Request, signal: AbortSignal): Promise<void> {
  session.keepStateFor(request.env);
  const { conversation, launch, prompts, idleMs } = await planFor(session, request, {});
  const keeping = { directory: placesDirectory(request.env), idleMs };
  const likely = conversation?.needFor(launch, prompts);
  const guesses: (Need | undefined)[] = [];

  const { answeredAt, lastChat } = session;
  // A tab in which nothing has been asked gets the one.
  if (answeredAt !== undefined && noteAsking(answeredAt, idleMs, request.env)) {
    const kinds: Options[] = [{ command: true }, ...(lastChat ? [{ chat: lastChat }] : []), { once: true }];
    for (const options of kinds) guesses.push(await needOf(session, request, options));
    // For a new chat, or /new.
    if (!likely || likely.resume) guesses.push({ launch });
  }
  const wishes = [likely, ...guesses].flatMap((need): Wish[] =>
    need ? [{ ...need, ...keeping, likely: need === likely }] : [],
  );
  if (!signal.aborted) await session.lineup.arrange(wishes, signal);
}

async function needOf(session: ShellSession, request: Request, options: Options): Promise<Need | undefined> {
  const plan = await planFor(session, request, options);
  const launch = anywhere(plan.launch);
  if (plan.conversation) return plan.conversation.needFor(launch, plan.prompts);
  return session.side.isWarmFor(launch) ? undefined : { launch };
}
