import type { Asker, Outcome, Request } from "../protocol/request.ts";
import { Screen } from "../render/screen.ts";
import { asFailure, STATUS } from "../system/failure.ts";
import { inForegroundNow } from "../system/foreground.ts";
import type { Call } from "./call/call.ts";
import { withDeadline } from "./call/deadline.ts";
import { askQuestion } from "./commands/question.ts";
import { asCommand, type Command, commandOf, isTheUsers, runCommand } from "./commands/run.ts";
import { parseInvocation } from "./options/parse.ts";
import type { ShellSession } from "./session/shell-session.ts";

/** Serves one call of `ask`, however it came. It never rejects: an error is printed, and becomes a status. */
export function runRequest(session: ShellSession, request: Request, asker: Asker): Promise<Outcome> {
  return withScreen(request, asker, async (screen) => {
    session.keepStateFor(request.env);
    let invocation = parseInvocation(request.args);
    const named = commandOf(invocation);
    const ours = named && !(await isTheUsers(session, request, named));
    if (ours) invocation = asCommand(request.args);
    const { quiet = false, each, timeout } = invocation.options;
    screen.quiet = quiet;
    // With --each the limit is for each item.
    return withDeadline(asker.signal, each ? undefined : timeout, (signal) =>
      dispatch({ ...invocation, session, request, asker, screen, signal }, ours ? commandOf(invocation) : undefined),
    );
  });
}

export async function withScreen(
  request: Request,
  asker: Asker,
  work: (screen: Screen) => Promise<Outcome>,
): Promise<Outcome> {
  const screen = new Screen(asker, request.display, request.name);
  try {
    return await work(screen);
  } catch (error) {
    const { status, message } = asFailure(asker.signal.aborted ? asker.signal.reason : error);
    if (status !== STATUS.interrupted) screen.error(message);
    return { status, reply: "" };
  } finally {
    screen.close();
  }
}

async function dispatch(call: Call, command: Command | undefined): Promise<Outcome> {
  const { request, options, words } = call;
  if (options.continue && !options.help) await (await import("./commands/resume.ts")).continueHere(call);
  if (command) return runCommand(call, command);
  const onTerminal = request.stdin === "terminal" && request.display.stdoutIsTerminal;
  const bare = words.length === 0 && !options.file && !options.last && !options.each && !options.bg;
  return bare && onTerminal && (await inForegroundNow(call.asker)) ? { status: 0, needs: "repl" } : askQuestion(call);
}
