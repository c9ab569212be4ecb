import { InputFolder } from "../conversation/input-folders.ts";
import type { Asker, Outcome, Request } from "../protocol/request.ts";
import { Screen } from "../render/screen.ts";
import { asFailure, Failure, STATUS, usageError } from "../system/failure.ts";
import { inForegroundNow } from "../system/foreground.ts";
import type { Call } from "./call/call.ts";
import { withDeadline } from "./call/deadline.ts";
import { openClaude } from "./call/open-claude.ts";
import { type Command, interpret } from "./commands/interpret.ts";
import { runCommand } from "./commands/run.ts";
import { failureStatusFor, isBatch } from "./options/parse.ts";
import { publishStatus } from "./prompt-status.ts";
import type { ShellSession } from "./session/shell-session.ts";
import { Steering } from "./steering/steering.ts";
import { askQuestion } from "./submit/ask-question.ts";

type Served = Omit<Call, "options" | "words" | "literal">;

/** Serves one request that the door has admitted. It never rejects: an error is printed, and becomes a status. */
export async function runRequest(session: ShellSession, request: Request, asker: Asker): Promise<Outcome> {
  const screen = new Screen(asker, request.display, request.name);
  const steering = new Steering(session, request, asker, screen);
  const inputs = new InputFolder(request.env);
  const base = { session, request, asker, screen, steering, inputs, signal: asker.signal };
  const outcome = await inputs
    .holdDuring(async () => askLateLines(base, await serve(base)))
    .catch((error: unknown) => {
      const { status, message } = asFailure(asker.signal.aborted ? asker.signal.reason : error);
      if (status !== STATUS.interrupted) screen.error(message);
      return { status: status === STATUS.failed ? failureStatusFor(request.args) : status, reply: "" };
    });
  const unsent = await steering.end();
  screen.close();
  publishStatus(session);
  return unsent ? { ...outcome, unsent } : outcome;
}

async function serve(base: Served): Promise<Outcome> {
  const { session, request, screen } = base;
  session.keepStateFor(request.env);
  if (request.op === "announce") return (await import("./jobs/background.ts")).announce(base);
  if (request.op === "open") return openClaude(base).then(() => ({ status: STATUS.answered }));
  if (request.op === "ran") return (await import("./submit/go-on.ts")).goOn(base);
  // A helper that still has the question takes this request before it comes here.
  if (request.op === "describe")
    throw new Failure("the shell's helper went away during this question, which was not sent again");
  const { command, ...invocation } = await interpret(session, request);
  const { quiet = false, each, timeout } = invocation.options;
  screen.quiet = quiet;
  // With --each the limit is for each item.
  return withDeadline(base.signal, each ? undefined : timeout, (signal) =>
    dispatch({ ...base, ...invocation, signal }, command),
  );
}

/** What the user entered too late for a turn is the next question, unless that turn failed or ended in a command. */
async function askLateLines(base: Served, first: Outcome): Promise<Outcome> {
  const { steering, request } = base;
  let outcome = first;
  while (steering.followUpOptions && outcome.status === STATUS.answered && !outcome.command) {
    const options = steering.followUpOptions;
    const line = await steering.takeLate();
    if (!line) break;
    const next = {
      ...base,
      request: { ...request, repl: request.repl && { ran: [] } },
      inputs: new InputFolder(request.env),
      options,
      words: [line],
      literal: false,
    };
    outcome = await withDeadline(base.signal, options.timeout, (signal) => askQuestion({ ...next, signal }));
  }
  return first.tookCommands ? { ...outcome, tookCommands: true } : outcome;
}

async function dispatch(call: Call, command: Command | undefined): Promise<Outcome> {
  const { request, options, words, literal } = call;
  if (options.files && command?.name !== "undo" && !options.help)
    throw usageError("--files goes only with /undo; to attach a file, use --file");
  const stray = (["if", "follow"] as const).find((option) => options[option]);
  if (stray && command && !options.help) throw usageError(`--${stray} does not go with /${command.name}`);
  if (options.continue && !options.help) await (await import("./commands/resume.ts")).continueHere(call);
  if (command) return runCommand(call, command);
  const onTerminal = request.stdin === "terminal" && request.display.stdoutIsTerminal;
  const bare = words.length === 0 && !(options.file || options.last || options.if || options.bg || isBatch(options));
  if (bare && onTerminal && (await inForegroundNow(call.asker))) return { status: 0, needs: "repl" };
  const [, name, rest] = (!literal && /^\/([\w:-]+)(?:\s+(.*))?$/s.exec(words.join(" "))) || [];
  if (name) call.vetCommand = await (await import("./commands/unknown.ts")).vetterOf(call, name, !rest);
  return askQuestion(call);
}
