import * as z from "zod/mini";
import type { Answer, Cancel, Input, Keys, Opening, ProgramQuestion, RawRequest } from "../../protocol/messages.ts";
import { OPERATIONS, type Request, SENDERS } from "../../protocol/request.ts";
import { parseShellRequest } from "../../protocol/shell-request.ts";

export const withId = z.object({ id: z.union([z.string().check(z.maxLength(256)), z.number()]) });

export const cancel: z.ZodMiniType<Cancel> = z.object({ cancel: z.literal(true) });

export const question: z.ZodMiniType<ProgramQuestion> = z.object({
  question: z.string(),
  data: z.optional(z.string()),
  cwd: z.optional(z.string().check(z.startsWith("/"))),
  args: z.optional(z.array(z.string())),
});

const strings = z.record(z.string(), z.string());
// Loose, so that an optional field of Request reaches the helper without being named here.
const request: z.ZodMiniType<Request> = z.looseObject({
  op: z.optional(z.enum(OPERATIONS)),
  args: z.array(z.string()),
  cwd: z.string(),
  env: z.object({ variables: strings, umask: z.optional(z.number()), fingerprint: z.string() }),
  variables: strings,
  stdin: z.enum(["data", "terminal", "none"]),
  display: z.object({
    stdoutIsTerminal: z.boolean(),
    stderrIsTerminal: z.boolean(),
    columns: z.number(),
    rows: z.optional(z.number()),
    color: z.boolean(),
    dumb: z.boolean(),
  }),
  shell: z.string(),
  name: z.string(),
  sender: z.optional(z.enum(SENDERS)),
});

const opening: z.ZodMiniType<Opening> = z.union([
  z.object({ request, pid: z.number(), events: z.boolean() }),
  z.object({ ticket: z.string() }),
  z.object({ borrow: z.string() }),
]);

const raw: z.ZodMiniType<RawRequest> = z.object({ raw: z.string(), pid: z.number() });

export function openingIn(json: unknown): Opening | undefined {
  const sent = raw.safeParse(json).data;
  if (!sent) return opening.safeParse(json).data;
  const request = parseShellRequest(Buffer.from(sent.raw, "base64"));
  return request && { request, pid: sent.pid, events: false };
}

export const followUp: z.ZodMiniType<Input | Answer | Keys> = z.union([
  z.object({ input: z.nullable(z.string()) }),
  z.object({ keys: z.nullable(z.string()), columns: z.optional(z.number()) }),
  z.object({ answer: z.nullable(z.string()) }),
]);
