import type { Invocation } from "../../ask/options/parse.ts";
import type { Opening, Question } from "../../protocol/messages.ts";
import type { Execute, Request } from "../../protocol/request.ts";
import type { ClientAsker } from "./client-asker.ts";

/** What a socket offers. */
export interface Service {
  /** The directory, environment and settings that a program's questions get. */
  context(): Pick<Request, "cwd" | "env" | "variables" | "shell">;
  execute: Execute;
  /** Throws at what this kind of program may not ask, and says whether its question must be taken literally. */
  vet?(question: Question, invocation: Invocation): { literal: boolean };
  /** Serves our own client, and finishes the asker. Without it, only the public messages are taken. */
  serveClient?(opening: Opening, asker: ClientAsker): void;
}
