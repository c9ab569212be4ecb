// An MCP server's question to the user.
import * as z from "zod/mini";
import { maybe } from "./events.ts";

const text = maybe(z.string());
const number = maybe(z.number());
const titledValues = maybe(z.array(z.object({ const: z.string(), title: text })));
const choices = {
  enum: maybe(z.array(z.string())),
  enumNames: maybe(z.array(z.string())),
  oneOf: titledValues,
  anyOf: titledValues,
};

const field = z.object({
  type: text,
  title: text,
  description: text,
  default: z.optional(z.unknown()),
  minimum: number,
  maximum: number,
  minLength: number,
  maxLength: number,
  ...choices,
  items: maybe(z.object(choices)),
});
export type Field = z.infer<typeof field>;

export const elicitation = z.object({
  mcp_server_name: z.string(),
  message: z.string(),
  /** The user is to visit it, in place of filling in a form. */
  url: text,
  requested_schema: maybe(z.object({ properties: z.record(z.string(), field), required: maybe(z.array(z.string())) })),
});
export type Elicitation = z.infer<typeof elicitation>;

export type ElicitationReply =
  { action: "accept"; content?: Record<string, unknown> } | { action: "decline" | "cancel" };

export const UNANSWERED: ElicitationReply = { action: "cancel" };
