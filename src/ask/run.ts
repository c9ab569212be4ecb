import type { Asker, Outcome, Request } from "../protocol/request.ts";
import { Screen } from "../render/screen.ts";
import { asFailure, STATUS } from "../system/failure.ts";
import type { Call } from "./call/call.ts";
import { withDeadline } from "./call/deadline.ts";
import { planFor } from "./call/plan.ts";
import { commandOf, runCommand } from "./commands/run.ts";
import { parseInvocation } from "./options/parse.ts";
import { gatherMessage, gatherSchema } from "./question/gather.ts";
import { answer } from "./question/question.ts";
import type { ShellSession } from "./session/shell-session.ts";

/** Serves one call of `ask`, however it came. It never rejects: an error is printed, and becomes a status. */
export function runRequest(session: ShellSession, request: Request, asker: Asker): Promise<Outcome> {
  return withScreen(request, asker, async (screen) => {
    session.keepStateFor(request.env);
    const invocation = parseInvocation(request.args);
    const { quiet = false, each, timeout } = invocation.options;
    screen.quiet = quiet;
    // With --each the limit is for each item.
    return withDeadline(asker.signal, each ? undefined : timeout, (signal) =>
      dispatch({ ...invocation, session, request, asker, screen, signal }),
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

async function dispatch(call: Call): Promise<Outcome> {
  const { session, request, options, words, screen } = call;
  const command = commandOf(call);
  if (command) return runCommand(call, command);
  const onTerminal = request.stdin === "terminal" && request.display.stdoutIsTerminal;
  if (words.length === 0 && onTerminal && !options.file && !options.each && !options.bg && call.asker.inForeground())
    return { status: 0, needs: "repl" };

  if (session.setup.withoutHelper) {
    session.tellOnce("cold", () =>
      screen.notice(
        "no helper can be reached from here (it has ended, or its runtime directory is full or gone), so each question starts its own claude; the conversation is kept",
      ),
    );
  }
  const schema = await gatherSchema(call);
  if (options.each)
    return (await import("./each/each.ts")).askEach(call, await planFor(session, request, options, schema));
  const message = await gatherMessage(call);
  // Only now, since whatever feeds stdin may have been an `ask /new`.
  const plan = await planFor(session, request, options, schema);
  return options.bg
    ? (await import("./jobs/background.ts")).askInBackground(call, plan, message)
    : answer(call, plan, message);
}
