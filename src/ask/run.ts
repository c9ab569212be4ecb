import type { Asker, Outcome, Request } from "../protocol/request.ts";
import { Screen } from "../render/screen.ts";
import { asFailure, Failure, STATUS } from "../system/failure.ts";
import { inForegroundNow } from "../system/foreground.ts";
import { unlessAborted } from "../system/waiting.ts";
import type { Call } from "./call/call.ts";
import { withDeadline } from "./call/deadline.ts";
import { routeFor } from "./call/route.ts";
import { type Command, interpret } from "./commands/interpret.ts";
import { runCommand } from "./commands/run.ts";
import type { ShellSession } from "./session/shell-session.ts";
import { askQuestion } from "./submit/ask-question.ts";

/** Serves one request that the door has admitted. It never rejects: an error is printed, and becomes a status. */
export async function runRequest(session: ShellSession, request: Request, asker: Asker): Promise<Outcome> {
  const screen = new Screen(asker, request.display, request.name);
  const base = { session, request, asker, screen, signal: asker.signal };
  try {
    session.keepStateFor(request.env);
    if (request.op === "announce") return await (await import("./jobs/background.ts")).announce(base);
    if (request.op === "open") return await openClaude(base);
    if (request.op === "ran") return await (await import("./submit/go-on.ts")).goOn(base);
    // A helper that still has the question takes this request before it comes here.
    if (request.op === "describe")
      throw new Failure("the shell's helper went away during this question, which was not sent again");
    const { command, ...invocation } = await interpret(session, request);
    const { quiet = false, each, timeout } = invocation.options;
    screen.quiet = quiet;
    // With --each the limit is for each item.
    return await withDeadline(asker.signal, each ? undefined : timeout, (signal) =>
      dispatch({ ...base, ...invocation, signal }, command),
    );
  } catch (error) {
    const { status, message } = asFailure(asker.signal.aborted ? asker.signal.reason : error);
    if (status !== STATUS.interrupted) screen.error(message);
    return { status, reply: "" };
  } finally {
    screen.close();
  }
}

async function dispatch(call: Call, command: Command | undefined): Promise<Outcome> {
  const { request, options, words, literal } = call;
  if (options.continue && !options.help) await (await import("./commands/resume.ts")).continueHere(call);
  if (command) return runCommand(call, command);
  const onTerminal = request.stdin === "terminal" && request.display.stdoutIsTerminal;
  const bare = words.length === 0 && !options.file && !options.last && !options.each && !options.bg;
  if (bare && onTerminal && (await inForegroundNow(call.asker))) return { status: 0, needs: "repl" };
  const lone = !literal && /^\/([\w-]+)\s*$/.exec(words.join(" "))?.[1];
  if (lone) call.vetCommand = (await import("./commands/unknown.ts")).vetterOf(call, lone);
  return askQuestion(call);
}

/** For cc_open. */
async function openClaude({
  session,
  request,
  screen,
  signal,
}: Omit<Call, "options" | "words" | "literal">): Promise<Outcome> {
  const { conversation, idleMs, launch, prompts } = await routeFor(session, request, {});
  const listener = { notice: (message: string) => void screen.notice(message), waiting: () => {} };
  if (conversation) await unlessAborted(conversation.open(launch, prompts, idleMs, { listener, signal }), signal);
  return { status: STATUS.answered };
}
