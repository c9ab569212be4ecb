import { Screen } from "../render/screen.ts";
import { asFailure, STATUS } from "../system/failure.ts";
import type { Call } from "./call.ts";
import type { Caller, Outcome, Request } from "./caller.ts";
import { withDeadline } from "./deadline.ts";
import { gatherMessage, gatherSchema } from "./gather.ts";
import type { Host } from "./host.ts";
import { COMMANDS, type CommandName } from "./option-table.ts";
import { parseInvocation } from "./options.ts";
import { planFor } from "./plan.ts";
import { answer } from "./question.ts";

/** Serves one call of `ask`, from any carrier. It never rejects: an error is printed, and becomes a status. */
export function runRequest(host: Host, request: Request, caller: Caller): Promise<Outcome> {
  return withScreen(request, caller, async (screen) => {
    const invocation = await parseInvocation(request.args);
    const { quiet = false, each, timeout } = invocation.options;
    screen.quiet = quiet;
    // With --each the limit is for each item.
    return withDeadline(caller.signal, each ? undefined : timeout, (signal) =>
      dispatch({ ...invocation, host, request, caller, screen, signal }),
    );
  });
}

export async function withScreen(
  request: Request,
  caller: Caller,
  work: (screen: Screen) => Promise<Outcome>,
): Promise<Outcome> {
  const screen = new Screen(caller, request.display, request.name);
  try {
    return await work(screen);
  } catch (error) {
    const { status, message } = asFailure(caller.signal.aborted ? caller.signal.reason : error);
    if (status !== STATUS.interrupted) screen.error(message);
    return { status, reply: "" };
  } finally {
    screen.close();
  }
}

async function dispatch(call: Call): Promise<Outcome> {
  const { host, request, options, words, screen } = call;
  const command = options.help ? { name: "help" as const, argument: "" } : commandOf(call);
  if (command) return (await import("./slash/run.ts")).runCommand(call, command.name, command.argument);
  const onTerminal = request.stdin === "terminal" && request.display.stdoutIsTerminal;
  if (words.length === 0 && onTerminal && !options.file && !options.each && !options.bg && call.caller.inForeground())
    return { status: 0, needs: "repl" };

  if (host.setup.cold) {
    host.tellOnce("cold", () =>
      screen.notice(
        "no helper can be reached from here, so each question starts its own claude; the conversation is kept",
      ),
    );
  }
  const schema = await gatherSchema(call);
  if (options.each) return (await import("./each.ts")).askEach(call, await planFor(host, request, options, schema));
  const message = await gatherMessage(call);
  // Only now, since whatever feeds stdin may have been an `ask /new`.
  const plan = await planFor(host, request, options, schema);
  return options.bg
    ? (await import("./background.ts")).askInBackground(call, plan, message)
    : answer(call, plan, message);
}

function commandOf({ words, literal }: Call): { name: CommandName; argument: string } | undefined {
  const [, name, argument = ""] =
    (!literal && words[0]?.startsWith("/") && /^\/(\w+)(?:\s+(.*))?$/s.exec(words.join(" "))) || [];
  return name && Object.hasOwn(COMMANDS, name) ? { name: name as CommandName, argument: argument.trim() } : undefined;
}
