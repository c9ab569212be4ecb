import type { Session } from "../../claude/session.ts";
import { unlessAborted } from "../../system/waiting.ts";
import type { Call } from "./call.ts";
import { routeFor } from "./route.ts";

/** Gets the claude of the shell's conversation ready, with no API call. `use` may then send it requests. */
export async function openClaude(
  { session, request, screen, signal }: Pick<Call, "session" | "request" | "screen" | "signal">,
  use?: (claude: Session) => Promise<void>,
): Promise<void> {
  const { conversation, idleMs, launch, prompts } = await routeFor(session, request, {});
  const listener = { notice: (message: string) => void screen.notice(message), waiting: () => {} };
  if (conversation) await unlessAborted(conversation.open(launch, prompts, idleMs, { listener, signal }, use), signal);
}
