import type { FromHelper, Id, Opening, ProgramQuestion } from "../../protocol/messages.ts";
import { interruption, STATUS } from "../../system/failure.ts";
import { parseJson } from "../../system/lines.ts";
import { deferred, Queue } from "../../system/waiting.ts";
import { ClientAsker } from "./client-asker.ts";
import { answerProgram, type ProgramService } from "./program-question.ts";
import * as schemas from "./schemas.ts";

/** Room for a large log with some escapes. */
export const LARGEST_MESSAGE = 40 * 1024 * 1024;
/** A program with more than this unread is cut off. */
const LARGEST_BACKLOG = 8 * 1024 * 1024;
const MOST_OPEN_QUESTIONS = 32;
export const MOST_CLIENTS = 128;
const SHAPE =
  'a message needs an "id" and a "question"; "data" is a string, "cwd" an absolute path, "args" an array of strings';

/** What a socket offers. */
export interface Service extends ProgramService {
  /** Serves our own client, and finishes the asker. Without it, only the public messages are taken. */
  serveClient?(opening: Opening, asker: ClientAsker): void;
}

export interface Transport {
  /** Calls `sent` once the text has left this process. */
  send(text: string, sent?: () => void): void;
  /** Bytes that were sent and that the other end has not taken. */
  backlog(): number;
  destroy(): void;
}

interface OpenQuestion {
  cancellation: AbortController;
  /** When it comes from our own client. */
  asker?: ClientAsker;
}

/** The helper's end of one connection, on either socket. It sorts the messages by their ids. */
export class Connection {
  private readonly open = new Map<Id, OpenQuestion>();
  private openBytes = 0;
  /** Questions take their places in the order sent, though one with data takes longer to read. */
  private readonly admission = new Queue();

  constructor(
    private readonly transport: Transport,
    private readonly service: Service,
  ) {}

  receive(text: string): void {
    if (!text.trim()) return;
    if (text.length > LARGEST_MESSAGE) return this.refuseOversized();
    const json = parseJson(text);
    const id = schemas.withId.safeParse(json).data?.id;
    if (id === undefined) return this.refuse(undefined, json === undefined ? "the message is not JSON" : SHAPE);
    const open = this.open.get(id);
    // A parse that fails is slow, so the fields are looked for first.
    const has = (field: string): boolean => field in (json as object);
    if (has("cancel") && schemas.cancel.safeParse(json).success) return open?.cancellation.abort(interruption());
    const followUp = open?.asker && schemas.followUp.safeParse(json).data;
    if (followUp) return open.asker?.receive(followUp);
    // A `done` would be taken for the end of the question that has this id.
    if (open) return this.refuse(undefined, `the id ${id} is in use`);
    if (this.open.size >= MOST_OPEN_QUESTIONS || this.openBytes + text.length > 2 * LARGEST_MESSAGE)
      return this.refuse(id, "too many questions are open on this connection; wait for an answer");

    const question = has("question") && schemas.question.safeParse(json).data;
    if (question) return void this.serveProgram(id, question, text.length);
    const opening = this.service.serveClient && schemas.openingIn(json);
    if (!opening) return this.refuse(id, SHAPE);
    const cancellation = new AbortController();
    const asker = new ClientAsker(opening, cancellation.signal, (reply) => {
      if (reply.type === "done") this.open.delete(id);
      return new Promise((resolve) => this.transport.send(JSON.stringify({ id, ...reply }), resolve));
    });
    this.open.set(id, { cancellation, asker });
    this.service.serveClient?.(opening, asker);
  }

  refuseOversized(): void {
    this.refuse(undefined, `the message is over the limit of ${LARGEST_MESSAGE} bytes`);
  }

  disconnected(): void {
    for (const { cancellation } of this.open.values()) cancellation.abort(interruption());
  }

  private refuse(id: Id | undefined, error: string): void {
    const status = STATUS.usage;
    this.send(
      id ?? null,
      id === undefined ? { type: "error", status, error } : { type: "done", status, text: "", error },
    );
  }

  private send(id: Id | null, reply: FromHelper): void {
    if (this.transport.backlog() > LARGEST_BACKLOG) this.transport.destroy();
    else this.transport.send(JSON.stringify({ id, ...reply }));
  }

  private async serveProgram(id: Id, question: ProgramQuestion, size: number): Promise<void> {
    const cancellation = new AbortController();
    const placed = deferred();
    this.open.set(id, { cancellation });
    this.openBytes += size;
    await new Promise<void>((admit) => void this.admission.add(() => (admit(), placed.promise)));
    const done = await answerProgram(this.service, question, {
      signal: cancellation.signal,
      placed: placed.resolve,
      send: (reply) => this.send(id, reply),
    });
    placed.resolve();
    this.open.delete(id);
    this.openBytes -= size;
    this.send(id, done);
  }
}
