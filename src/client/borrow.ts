import type { Socket } from "node:net";
import { isBatch, isSideQuestion, parseInvocation } from "../ask/options/parse.ts";
import { NOBODY, type Request } from "../protocol/request.ts";
import { confinement } from "../system/confinement.ts";
import { buildStamp } from "../system/package-root.ts";
import { TIMERS } from "../system/timers.ts";
import { connectIn } from "./connect.ts";
import { shellAbove } from "./reach-helper.ts";
import { converse } from "./through-helper.ts";

/** For a one-off: the helper of the shell above, if that is awake and would answer just as this process would. */
export async function borrowHelper(request: Request): Promise<Socket | undefined> {
  const directory = shellAbove()?.directory;
  const ours = directory && canBeHandedOver(request) && confinement();
  if (!ours) return undefined;
  // This is asked apart from the question, so that a helper which was stopped cannot wake up later and answer it too.
  const probe = await connectIn(directory);
  const listener = { ...NOBODY, signal: AbortSignal.timeout(TIMERS.borrow) };
  const offer = probe && (await converse(probe, { borrow: `${buildStamp()} ${ours}` }, listener));
  return offer?.status === 0 ? connectIn(directory) : undefined;
}

function canBeHandedOver(request: Request): boolean {
  // Only this process can open the file of CC_SHELL_SYSTEM_FILE=<(command).
  if (/^\/(dev|proc)\//.test(request.variables.CC_SHELL_SYSTEM_FILE ?? "")) return false;
  try {
    const { options, words } = parseInvocation(request.args);
    const mayBeRepl = words.length === 0 && request.stdin === "terminal";
    const isOneQuestion = !isBatch(options) && !options.bg && !words[0]?.startsWith("/") && !mayBeRepl;
    return isOneQuestion && isSideQuestion(options, request);
  } catch {
    // A bad option is reported without a helper.
    return false;
  }
}
