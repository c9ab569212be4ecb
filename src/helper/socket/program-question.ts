import { Readable } from "node:stream";
import { parseInvocation } from "../../ask/options/parse.ts";
import { displayOf } from "../../protocol/display.ts";
import type { PublicReply, Question } from "../../protocol/messages.ts";
import type { Asker, Outcome, Request } from "../../protocol/request.ts";
import { asFailure, STATUS, usageError } from "../../system/failure.ts";
import type { Service } from "./service.ts";

interface Replying {
  signal: AbortSignal;
  placed: () => void;
  send: (reply: PublicReply) => void;
}

/** Answers a question of the public protocol, and returns its `done`. */
export async function answerProgram(
  service: Service,
  asked: Question,
  { signal, placed, send }: Replying,
): Promise<PublicReply> {
  let stdout = "";
  let lastNotice = "";
  const asker: Asker = {
    signal,
    placed,
    out: (text) => (stdout += text),
    err: (text) => send({ type: "notice", text: (lastNotice = text.replace(/^cc-shell: |\n$/g, "")) }),
    inForeground: () => false,
    open: (path) => {
      if (path) throw usageError(`${path} cannot be read through a socket; send it as "data"`);
      return Readable.from([Buffer.from(asked.data ?? "")]);
    },
    drained: () => Promise.resolve(),
    events: { text: (text) => send({ type: "text", text }), reset: () => send({ type: "reset" }) },
  };
  let outcome: Outcome;
  try {
    outcome = await service.execute(requestFor(service, asked), asker);
  } catch (error) {
    const { status, message } = asFailure(error);
    [outcome, lastNotice] = [{ status }, message];
  }
  const { status, reply } = outcome;
  const text = stdout === reply ? reply : stdout.replace(/\n$/, "");
  const error = status === STATUS.answered ? undefined : status === STATUS.interrupted ? "interrupted" : lastNotice;
  return { type: "done", status, text, error };
}

function requestFor(service: Service, asked: Question): Request {
  const { args = [], question: text, cwd, data } = asked;
  const invocation = parseInvocation(args);
  const { words, options } = invocation;
  if (words.length > 0) throw usageError(`"args" takes options only, not ${JSON.stringify(words[0])}`);
  if (options.each)
    throw usageError("--each does not go with a socket; send the items as questions of their own, with --once");
  const literal = service.vet?.(asked, invocation).literal || text.startsWith("-");
  const context = service.context();
  return {
    ...context,
    args: [...args, ...(literal && !invocation.literal ? ["--"] : []), text],
    cwd: cwd ?? context.cwd,
    stdin: data === undefined ? "none" : "data",
    display: displayOf({ stdoutIsTerminal: false, stderrIsTerminal: false, columns: 0 }, {}),
    name: "cc-shell",
  };
}
