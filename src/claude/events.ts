import * as z from "zod/mini";
import { parseJson } from "../system/lines.ts";

// Releases add types and fields, so a field that is missing or has another shape counts as absent.
export const maybe = <T extends z.ZodMiniType>(schema: T): z.ZodMiniCatch<z.ZodMiniOptional<T>> =>
  z.catch(z.optional(schema), undefined);
const text = maybe(z.string());
const count = z.catch(z.number(), 0);
export const toolInput = z.record(z.string(), z.unknown());

export const usageSchema = z.object({
  input_tokens: count,
  output_tokens: count,
  cache_creation_input_tokens: count,
  cache_read_input_tokens: count,
});
export type Usage = z.infer<typeof usageSchema>;
export const NO_USAGE: Usage = {
  input_tokens: 0,
  output_tokens: 0,
  cache_creation_input_tokens: 0,
  cache_read_input_tokens: 0,
};

export const contentBlock = z.object({ type: z.string(), text, id: text, name: text, input: maybe(toolInput) });

const streamEvent = z.object({
  type: z.literal("stream_event"),
  parent_tool_use_id: z.optional(z.unknown()),
  event: z.object({
    type: z.string(),
    delta: z.optional(
      z.object({ type: z.optional(z.string()), text: z.optional(z.string()), stop_reason: z.nullish(z.string()) }),
    ),
  }),
});

const assistantEvent = z.object({
  type: z.literal("assistant"),
  parent_tool_use_id: z.optional(z.unknown()),
  error: text,
  local_command_outcome: maybe(z.object({ kind: z.string() })),
  message: z.object({ model: text, content: z.array(contentBlock), usage: maybe(usageSchema) }),
});

const systemEvent = z.object({
  type: z.literal("system"),
  subtype: z.string(),
  session_id: text,
  cwd: text,
  hook_event: text,
  stdout: text,
  model: text,
  mcp_servers: maybe(z.array(z.object({ name: z.string(), status: text, source: text }))),
  tools: maybe(z.array(z.string())),
  attempt: maybe(z.number()),
  max_retries: maybe(z.number()),
  error_status: maybe(z.number()),
  error: text,
  status: text,
  content: text,
  level: text,
  prompt_submit_outcome: maybe(z.object({ reason: text })),
  prevent_continuation: maybe(z.boolean()),
  permissionMode: text,
  slash_commands: maybe(z.array(z.string())),
  task_id: text,
  task_type: text,
  is_backgrounded: maybe(z.boolean()),
  ambient: maybe(z.boolean()),
  patch: maybe(z.object({ is_backgrounded: maybe(z.boolean()) })),
  compact_metadata: maybe(z.object({ post_tokens: z.number() })),
  tool_use_id: text,
  description: text,
  last_tool_name: text,
  usage: maybe(z.object({ tool_uses: maybe(z.number()) })),
  tasks: maybe(z.array(z.object({ task_id: z.string(), ambient: maybe(z.boolean()) }))),
});

const userEvent = z.object({
  type: z.literal("user"),
  parent_tool_use_id: z.optional(z.unknown()),
  isSynthetic: maybe(z.boolean()),
  refusal_retry: maybe(z.boolean()),
  tool_use_result: z.optional(z.unknown()),
  message: maybe(z.object({ content: z.array(z.unknown()) })),
});

const modelSpending = z.object({
  costUSD: z.number(),
  inputTokens: count,
  outputTokens: count,
  cacheCreationInputTokens: count,
  cacheReadInputTokens: count,
});

const resultEvent = z.object({
  type: z.literal("result"),
  subtype: text,
  session_id: text,
  is_error: maybe(z.boolean()),
  result: text,
  errors: maybe(z.array(z.string())),
  stop_reason: text,
  terminal_reason: text,
  local_command: text,
  prompt_ending: maybe(z.object({ kind: z.string() })),
  api_error_status: maybe(z.number()),
  structured_output: z.optional(z.unknown()),
  origin: z.optional(z.unknown()),
  user_message_uuid: text,
  user_message_uuids: maybe(z.array(z.string())),
  total_cost_usd: maybe(z.number()),
  usage: maybe(usageSchema),
  modelUsage: maybe(z.record(z.string(), z.object({ contextWindow: maybe(z.number()) }))),
  model_usage_since_last_result: maybe(z.record(z.string(), modelSpending)),
  permission_denials: maybe(z.array(z.object({ tool_name: z.string(), tool_input: maybe(toolInput) }))),
});

/** The state of one of a subscription's limits. `resetsAt` is in seconds, and `utilization` runs from 0 to 1. */
const planLimit = z.object({
  status: z.string(),
  rateLimitType: text,
  resetsAt: maybe(z.number()),
  utilization: maybe(z.number()),
  isUsingOverage: maybe(z.boolean()),
});
export type PlanLimit = z.infer<typeof planLimit>;

const claudeEvent = z.discriminatedUnion("type", [
  streamEvent,
  assistantEvent,
  systemEvent,
  resultEvent,
  z.object({ type: z.literal("command_lifecycle"), state: z.string(), command_uuid: text }),
  z.object({ type: z.literal("rate_limit_event"), rate_limit_info: planLimit }),
  userEvent,
]);

export type ClaudeEvent = z.infer<typeof claudeEvent>;
export type StreamEvent = z.infer<typeof streamEvent>;
export type SystemEvent = z.infer<typeof systemEvent>;
export type AssistantEvent = z.infer<typeof assistantEvent>;
export type ResultEvent = z.infer<typeof resultEvent>;

/** A Stop hook has rejected the answer, and the model is about to give another. */
export function rejectsAnswer(event: ClaudeEvent): boolean {
  if (event.type !== "user" || !event.isSynthetic || event.parent_tool_use_id) return false;
  return contentBlock.safeParse(event.message?.content[0]).data?.text?.startsWith("Stop hook feedback:") === true;
}

export function toEvent(json: unknown): ClaudeEvent | undefined {
  return claudeEvent.safeParse(json).data;
}

/** A finished background task starts a turn by itself, and its result answers no question. */
export function answers(result: ResultEvent, uuid?: string): boolean {
  const echoed = result.user_message_uuids?.length
    ? result.user_message_uuids
    : [result.user_message_uuid ?? []].flat();
  return uuid && echoed.length > 0 ? echoed.includes(uuid) : !result.origin;
}

/** `usage` leaves out subagents and an interrupted request, which are paid for all the same. */
export function usageOf({ usage, model_usage_since_last_result: recent = {} }: ResultEvent): Usage {
  const models = Object.values(recent);
  if (models.length === 0) return usage ?? NO_USAGE;
  const sum = (key: keyof z.infer<typeof modelSpending>): number =>
    models.reduce((total, model) => total + model[key], 0);
  return {
    input_tokens: sum("inputTokens"),
    output_tokens: sum("outputTokens"),
    cache_creation_input_tokens: sum("cacheCreationInputTokens"),
    cache_read_input_tokens: sum("cacheReadInputTokens"),
  };
}

export function errorTextOf(result: ResultEvent): string {
  return result.result || result.errors?.join("; ") || `claude ended the turn with ${result.subtype ?? "an error"}`;
}

/** What claude would show its user, such as that another model answers. A hook's verdict comes again in the result. */
export function warningIn(event: SystemEvent): string | undefined {
  const { subtype, level, content } = event;
  // claude passes on the message of any other hook by itself.
  const greeting = event.hook_event === "SessionStart" && hookOutputIn(event)?.systemMessage;
  if (greeting) return `SessionStart says: ${greeting}`;
  const isWarning = subtype === "informational" && level !== "info" && hookVerdictIn(event) === undefined;
  return subtype === "model_refusal_fallback" || isWarning ? content : undefined;
}

/** Why a hook has blocked the question, which may be empty. Some releases give it only inside a message. */
export function hookVerdictIn(event: SystemEvent): string | undefined {
  if (event.prompt_submit_outcome) return event.prompt_submit_outcome.reason ?? "";
  return event.prevent_continuation
    ? (/\]: (.*?)\s*\nOriginal prompt/s.exec(event.content ?? "")?.[1] ?? "")
    : undefined;
}

const hookOutput = z.object({ systemMessage: text, continue: maybe(z.boolean()), stopReason: text });

/** What a hook of the user's has printed, if that is JSON. */
export function hookOutputIn({ subtype, stdout = "" }: SystemEvent): z.infer<typeof hookOutput> | undefined {
  return subtype === "hook_response" ? hookOutput.safeParse(parseJson(stdout)).data : undefined;
}
