import { claudeHome } from "../../claude/transcript.ts";
import { latestIn } from "../../conversation/listing.ts";
import { placesDirectory } from "../../settings/paths.ts";
import type { Request } from "../../protocol/request.ts";
import { NEVER } from "../../system/waiting.ts";
import { anywhere } from "../call/lean.ts";
import { planFor } from "../call/plan.ts";
import { parseInvocation } from "../options/parse.ts";
import type { ShellSession } from "../session/shell-session.ts";

/** Starts the claude for a question that is about to come. The request's words are the options typed so far. */
export async function prewarm(session: ShellSession, request: Request): Promise<void> {
  const { options } = parseInvocation(request.args);
  if (options.each || options.schema || options.help) return;
  session.keepStateFor(request.env);
  const { conversation, idleMs, prompts, ...plan } = await planFor(session, request, options);
  const launch = { ...anywhere(plan.launch), granted: undefined };
  const keeping = { directory: placesDirectory(request.env), likely: true, idleMs };
  if (launch.engine === "cold" || conversation?.busy) return;

  if (options.continue) {
    const [latest] =
      (await latestIn(session.catalog(request.env), { home: claudeHome(request.env), cwd: launch.cwd })) ?? [];
    const need = latest?.store && session.open(latest.store.directory, latest.record?.name).needFor(launch, prompts);
    if (need) await session.lineup.add({ ...need, ...keeping });
    return;
  }

  // A name or a prompt may be half typed, and a full start would leave a chat behind, or end another shell's claude.
  const mayChange = options.system || options.role || (options.chat !== undefined && !conversation?.isFreeToResume);
  if (mayChange) {
    const need = conversation ? conversation.needFor(launch, prompts) : !session.side.isWarmFor(launch) && { launch };
    if (need) await session.lineup.add({ ...need, ...keeping });
  } else if (conversation) await conversation.warm({ launch, prompts, signal: NEVER, unasked: keeping }, idleMs);
  else await session.side.warm(launch, keeping);
}
