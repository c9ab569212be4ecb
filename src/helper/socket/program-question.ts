import { Readable } from "node:stream";
import { splitOptions } from "../../ask/options/parse.ts";
import { OPTIONS } from "../../ask/options/table.ts";
import { displayOf } from "../../protocol/display.ts";
import type { PublicReply, ProgramQuestion } from "../../protocol/messages.ts";
import { type Asker, type Execute, NOBODY, type Outcome, type Request } from "../../protocol/request.ts";
import { asFailure, STATUS, usageError } from "../../system/failure.ts";

export interface ProgramService {
  sender: "socket" | "web";
  /** The directory, environment and settings that a program's questions get. */
  context: () => Pick<Request, "cwd" | "env" | "variables" | "shell">;
  execute: Execute;
}

interface Replying {
  signal: AbortSignal;
  placed: () => void;
  send: (reply: PublicReply) => void;
}

/** Answers a question of the public protocol, and returns its `done`. */
export async function answerProgram(
  service: ProgramService,
  asked: ProgramQuestion,
  { signal, placed, send }: Replying,
): Promise<PublicReply> {
  let stdout = "";
  let lastNotice = "";
  const asker: Asker = {
    ...NOBODY,
    signal,
    placed,
    out: (text) => (stdout += text),
    err: (text) => send({ type: "notice", text: (lastNotice = text.replace(/^cc-shell: |\n$/g, "")) }),
    open: (path) => {
      if (path) throw usageError(`${path} cannot be read through a socket; send it as "data"`);
      return Readable.from([Buffer.from(asked.data ?? "")]);
    },
    events: { text: (text) => send({ type: "text", text }), reset: () => send({ type: "reset" }) },
  };
  let outcome: Outcome;
  try {
    outcome = await service.execute(requestFor(service, asked), asker);
  } catch (error) {
    const { status, message } = asFailure(error);
    return { type: "done", status, text: "", error: message };
  }
  const { status, reply } = outcome;
  const text = stdout === reply ? reply : stdout.replace(/\n$/, "");
  const error = status === STATUS.answered ? undefined : status === STATUS.interrupted ? "interrupted" : lastNotice;
  return { type: "done", status, text, error };
}

function requestFor(service: ProgramService, { args = [], question: text, cwd, data }: ProgramQuestion): Request {
  const { sender } = service;
  if (sender === "web" && cwd !== undefined) throw usageError("a WebSocket client cannot change the directory");
  const { rest } = splitOptions(args, OPTIONS);
  const word = rest[rest[0] === "--" ? 1 : 0];
  if (word !== undefined) throw usageError(`"args" takes options only, not ${JSON.stringify(word)}`);
  const context = service.context();
  return {
    ...context,
    sender,
    args: [...args, ...(text.startsWith("-") && rest.length === 0 ? ["--"] : []), text],
    cwd: cwd ?? context.cwd,
    stdin: data === undefined ? "none" : "data",
    display: displayOf({ stdoutIsTerminal: false, stderrIsTerminal: false, columns: 0 }, {}),
    name: "cc-shell",
  };
}
