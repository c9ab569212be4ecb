import { dirname } from "node:path";
import { parseInvocation } from "../ask/options/parse.ts";
import type { Asker, Outcome, Request } from "../protocol/request.ts";
import { isPrivate } from "../runtime/directory.ts";
import { confinement } from "../system/confinement.ts";
import { buildStamp } from "../system/package-root.ts";
import { TIMERS } from "../system/timers.ts";
import { connect } from "./connect.ts";
import { askThrough, converse } from "./through-helper.ts";

/** Has a one-off answered by the helper of the shell above, if that is awake. Undefined if nothing was sent. */
export async function borrowWorker(request: Request, asker: Asker): Promise<Outcome | undefined> {
  const path = process.env.CC_SHELL_SOCKET;
  // As in CC_SHELL_SYSTEM_FILE=<(command).
  const needsOurFiles = /^\/(dev|proc)\//.test(request.variables.CC_SHELL_SYSTEM_FILE ?? "");
  if (!path || needsOurFiles || !isSideQuestion(request) || !isPrivate(dirname(path))) return undefined;
  const ours = confinement();
  if (!ours) return undefined;
  // Apart from the question, so that a helper which was stopped cannot wake up later and ask it a second time.
  const probe = await connect(path);
  const ignore = (): void => {};
  const silent = { ...asker, out: ignore, err: ignore, signal: AbortSignal.timeout(TIMERS.borrow) };
  const offer = probe && (await converse(probe, { borrow: `${buildStamp()} ${ours}` }, silent));
  const socket = offer?.outcome.status === 0 ? await connect(path) : undefined;
  return socket && askThrough(socket, request, asker, false);
}

function isSideQuestion({ args, stdin }: Request): boolean {
  try {
    const { options, words } = parseInvocation(args);
    const mayBeRepl = words.length === 0 && stdin === "terminal";
    return !(
      options.chat !== undefined ||
      options.continue ||
      options.each ||
      options.bg ||
      words[0]?.startsWith("/") ||
      mayBeRepl
    );
  } catch {
    // It is reported without a helper.
    return false;
  }
}
