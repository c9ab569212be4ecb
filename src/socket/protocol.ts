import { Readable } from "node:stream";
import * as z from "zod/mini";
import type { Caller, Outcome, Request } from "../ask/caller.ts";
import { type Invocation, parseInvocation } from "../ask/options.ts";
import { displayOf } from "../render/ansi.ts";
import { asFailure, interruption, STATUS, usageError } from "../system/failure.ts";
import { parseJson } from "../system/lines.ts";
import { deferred, Queue } from "../system/waiting.ts";

/** Room for 32 MiB of data with some escapes. */
export const LARGEST_MESSAGE = 40 * 1024 * 1024;
/** A client with more than this unread is cut off. */
const LARGEST_BACKLOG = 8 * 1024 * 1024;
const MOST_OPEN_QUESTIONS = 32;
export const MOST_CLIENTS = 128;

const id = z.union([z.string().check(z.maxLength(256)), z.number()]);
const cancellation = z.object({ id, cancel: z.literal(true) });
const question = z.object({
  id,
  question: z.string(),
  data: z.optional(z.string()),
  cwd: z.optional(z.string().check(z.startsWith("/"))),
  args: z.optional(z.array(z.string())),
});
export type ClientQuestion = z.infer<typeof question>;
type Id = ClientQuestion["id"];

export interface Connection {
  send(text: string): void;
  /** Bytes that were sent and that the client has not taken. */
  backlog(): number;
  destroy(): void;
}

export interface Service {
  /** The directory, environment and settings that a client's questions get. */
  context(): Pick<Request, "cwd" | "env" | "variables" | "shell">;
  execute(request: Request, caller: Caller): Promise<Outcome>;
  /** Throws at what this kind of client may not ask, and says whether its question must be taken literally. */
  vet?(question: ClientQuestion, invocation: Invocation): { literal: boolean };
}

/** One client of the JSON protocol, on either socket. */
export class ProtocolClient {
  private readonly connection: Connection;
  private readonly service: Service;
  private readonly open = new Map<Id, AbortController>();
  private openBytes = 0;
  /** Questions take their places in the order sent, though one with data or options takes longer to read. */
  private readonly admission = new Queue();

  constructor(connection: Connection, service: Service) {
    this.connection = connection;
    this.service = service;
  }

  receive(text: string): void {
    if (!text.trim()) return;
    if (text.length > LARGEST_MESSAGE) return this.refuseOversized();
    const json = parseJson(text);
    const cancelled = cancellation.safeParse(json).data;
    if (cancelled) return this.open.get(cancelled.id)?.abort(interruption());
    const asked = question.safeParse(json).data;
    const givenId = z.object({ id }).safeParse(json).data?.id;
    // A `done` would be taken for the end of the question that has this id.
    if (givenId !== undefined && this.open.has(givenId)) return this.refuse(undefined, `the id ${givenId} is in use`);
    if (!asked) {
      const shape =
        'a message needs an "id" and a "question"; "data" is a string, "cwd" an absolute path, "args" an array of strings';
      return this.refuse(givenId, json === undefined ? "the message is not JSON" : shape);
    }
    if (this.open.size >= MOST_OPEN_QUESTIONS || this.openBytes + text.length > 2 * LARGEST_MESSAGE) {
      return this.refuse(asked.id, "too many questions are open on this connection; wait for an answer");
    }
    this.openBytes += text.length;
    const size = text.length;
    void this.serve(asked).finally(() => (this.openBytes -= size));
  }

  refuseOversized(): void {
    this.refuse(undefined, `the message is over the limit of ${LARGEST_MESSAGE} bytes`);
  }

  disconnected(): void {
    for (const turn of this.open.values()) turn.abort(interruption());
  }

  private refuse(asked: Id | undefined, error: string): void {
    const status = STATUS.usage;
    this.send(
      asked === undefined
        ? { id: null, type: "error", status, error }
        : { id: asked, type: "done", status, text: "", error },
    );
  }

  private send(event: object): void {
    if (this.connection.backlog() > LARGEST_BACKLOG) this.connection.destroy();
    else this.connection.send(JSON.stringify(event));
  }

  private async serve(asked: ClientQuestion): Promise<void> {
    const turn = new AbortController();
    this.open.set(asked.id, turn);
    const placed = deferred();
    let stdout = "";
    let lastNotice = "";
    const caller: Caller = {
      signal: turn.signal,
      out: (text) => (stdout += text),
      err: (text) =>
        this.send({ id: asked.id, type: "notice", text: (lastNotice = text.replace(/^cc-shell: |\n$/g, "")) }),
      inForeground: () => false,
      open: (path) => {
        if (path) throw usageError(`${path} cannot be read through a socket; send it as "data"`);
        return Readable.from([Buffer.from(asked.data ?? "")]);
      },
      placed: placed.resolve,
      drained: () => Promise.resolve(),
      events: {
        text: (text) => this.send({ id: asked.id, type: "text", text }),
        reset: () => this.send({ id: asked.id, type: "reset" }),
      },
    };
    let outcome: Outcome;
    try {
      await new Promise<void>((admit) => void this.admission.add(() => (admit(), placed.promise)));
      const request = await this.requestFor(asked);
      outcome = await this.service.execute(request, caller);
    } catch (error) {
      const { status, message } = asFailure(error);
      [outcome, lastNotice] = [{ status }, message];
    }
    placed.resolve();
    this.open.delete(asked.id);
    const { status, reply } = outcome;
    const text = stdout === reply ? reply : stdout.replace(/\n$/, "");
    const error = status === STATUS.answered ? undefined : status === STATUS.interrupted ? "interrupted" : lastNotice;
    this.send({ id: asked.id, type: "done", status, text, error });
  }

  private async requestFor(asked: ClientQuestion): Promise<Request> {
    const { args = [], question: text, cwd, data } = asked;
    const invocation = await parseInvocation(args);
    const { words, options } = invocation;
    if (words.length > 0) throw usageError(`"args" takes options only, not ${JSON.stringify(words[0])}`);
    if (options.each)
      throw usageError("--each does not go with a socket; send the items as questions of their own, with --once");
    const literal = this.service.vet?.(asked, invocation).literal || text.startsWith("-");
    const context = this.service.context();
    return {
      ...context,
      args: [...args, ...(literal && !invocation.literal ? ["--"] : []), text],
      cwd: cwd ?? context.cwd,
      stdin: data === undefined ? "none" : "data",
      display: displayOf({ stdoutIsTerminal: false, stderrIsTerminal: false, columns: 0 }, {}),
      name: "cc-shell",
    };
  }
}
