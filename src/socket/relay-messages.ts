import type { Socket } from "node:net";
import * as z from "zod/mini";
import type { Outcome, Program, Prompt, Request } from "../ask/caller.ts";

// The private protocol between the helper and our own processes. It carries a whole Caller, and may change in any
// release, since both ends come from one package.

const strings = z.record(z.string(), z.string());
const request: z.ZodMiniType<Request> = z.object({
  args: z.array(z.string()),
  cwd: z.string(),
  env: z.object({ variables: strings, fingerprint: z.string() }),
  variables: strings,
  stdin: z.enum(["data", "terminal", "none"]),
  display: z.object({
    stdoutIsTerminal: z.boolean(),
    stderrIsTerminal: z.boolean(),
    columns: z.number(),
    color: z.boolean(),
    dumb: z.boolean(),
  }),
  shell: z.string(),
  name: z.string(),
  lastCommand: z.optional(z.object({ status: z.number(), line: z.string() })),
});

export const opening = z.discriminatedUnion("relay", [
  z.object({
    relay: z.literal("ask"),
    request,
    /** From another program: it gets the shell's settings and environment, and no approvals. */
    join: z.boolean(),
    pid: z.number(),
    events: z.boolean(),
  }),
  z.object({ relay: z.literal("attend"), ticket: z.string() }),
]);
export type Opening = z.infer<typeof opening>;

export const upstream = z.discriminatedUnion("type", [
  z.object({ type: z.literal("data"), base64: z.string() }),
  z.object({ type: z.literal("end") }),
  z.object({ type: z.literal("answer"), value: z.optional(z.string()) }),
]);
export type Upstream = z.infer<typeof upstream>;

export type Downstream =
  | { type: "out" | "err" | "text"; text: string }
  | { type: "reset" | "withdraw" | "more" | "placed" }
  | { type: "open"; path?: string }
  | { type: "prompt"; prompt: Prompt }
  | { type: "run"; program: Program }
  | { type: "request"; request: Request }
  | { type: "outcome"; outcome: Outcome };

/** Settles once the message has left this process. */
export function sendLine(socket: Socket, message: Opening | Upstream | Downstream): Promise<void> {
  return new Promise((resolve) => socket.write(`${JSON.stringify(message)}\n`, () => resolve()));
}
