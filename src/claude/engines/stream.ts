import { randomUUID } from "node:crypto";
import * as z from "zod/mini";
import { onLines, parseJson } from "../../system/lines.ts";
import { deferred } from "../../system/waiting.ts";
import { elicitation } from "../elicitation.ts";
import { maybe, toEvent, toolInput } from "../events.ts";
import { argumentsFor, type Launch } from "../launch.ts";
import { userEvent } from "../message.ts";
import { OWN_SERVER } from "../own-server.ts";
import { ClaudeProcess } from "../process.ts";
import { hooksWith } from "../tool-hooks.ts";
import { wideningFor } from "../widening.ts";
import type { Engine, EngineSetup, Release, ToolCall } from "./engine.ts";

export const STREAM_ARGUMENTS = [
  ...["-p", "--input-format", "stream-json", "--output-format", "stream-json"],
  ...["--verbose", "--include-partial-messages"],
];

/** With these we hear what the user's hooks print, and are asked for approvals. */
export const HOST_ARGUMENTS = ["--include-hook-events", "--permission-prompt-tool", "stdio"];

/** These say nothing that we use, and some come just before a turn's result. */
const FILLER =
  /^\{"type":"(stream_event","event":\{"type":"(content_block|message)_stop|system","subtype":"status","status":"requesting)/;

const controlEvent = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("control_response"),
    response: z.object({ subtype: z.string(), request_id: z.string(), response: z.optional(z.unknown()) }),
  }),
  z.object({ type: z.literal("control_request"), request_id: z.string(), request: z.unknown() }),
  z.object({ type: z.literal("control_cancel_request"), request_id: z.string() }),
]);
const toolRequest = z.object({
  subtype: z.literal("can_use_tool"),
  tool_name: z.string(),
  tool_use_id: maybe(z.string()),
  input: toolInput,
  requires_user_interaction: z.optional(z.unknown()),
  suppress_always_allow_rule: z.optional(z.unknown()),
  matched_ask_rule: z.optional(z.unknown()),
  decision_reason: maybe(z.string()),
  decision_reason_type: z.optional(z.unknown()),
  permission_suggestions: z.optional(z.unknown()),
});
const hookRequest = z.object({ subtype: z.literal("hook_callback"), input: z.unknown() });
const serverRequest = z.object({ subtype: z.literal("mcp_message"), message: z.unknown() });

/** claude's own pipes, in stream-json both ways. */
export function streamEngine(setup: EngineSetup): Engine {
  const { launch, resume, hold, onEvent, onEnd, onHook, onServerMessage, decide, elicit } = setup;
  const args = [...STREAM_ARGUMENTS, ...HOST_ARGUMENTS, ...argumentsFor(launch, resume)];
  const claude = new ClaudeProcess(launch, hold ? [...args, `--await-${hold}`] : args);
  claude.held = hold === "initialize";
  const ourRequests = new Map<string, (response: object | undefined) => void>();
  const theirRequests = new Map<string, AbortController>();

  const write = (event: object): void => void claude.child.stdin.write(`${JSON.stringify(event)}\n`);

  const request = (body: object): Promise<object | undefined> =>
    new Promise((resolve) => {
      const id = randomUUID();
      ourRequests.set(id, resolve);
      write({ type: "control_request", request_id: id, request: body });
    });

  async function serve(id: string, body: unknown): Promise<void> {
    const respond = (fields: object): void =>
      write({ type: "control_response", response: { request_id: id, ...fields } });
    const hook = hookRequest.safeParse(body).data;
    if (hook) return onHook(hook.input).then((response) => respond({ subtype: "success", response }));
    const rpc = serverRequest.safeParse(body).data;
    if (rpc) return respond({ subtype: "success", response: { mcp_response: await onServerMessage(rpc.message) } });
    const tool = toolRequest.safeParse(body).data;
    const question = tool ? undefined : elicitation.safeParse(body).data;
    const withdrawal = new AbortController();
    const asking = tool ? decide(callIn(tool), withdrawal.signal) : question && elicit(question, withdrawal.signal);
    // claude would wait for ever on a request that we passed over.
    if (!asking) return respond({ subtype: "error", error: "cc-shell does not support this request" });
    theirRequests.set(id, withdrawal);
    const response = await asking;
    theirRequests.delete(id);
    if (!withdrawal.signal.aborted) respond({ subtype: "success", response });
  }

  onLines(claude.child.stdout, (line) => {
    if (FILLER.test(line)) return;
    const json = parseJson(line);
    const event = toEvent(json);
    if (event) return onEvent(event);
    const control = controlEvent.safeParse(json).data;
    if (control?.type === "control_request") void serve(control.request_id, control.request);
    else if (control?.type === "control_cancel_request") theirRequests.get(control.request_id)?.abort();
    else if (control) {
      const { subtype, request_id: id, response } = control.response;
      ourRequests.get(id)?.(subtype === "success" ? (response ?? {}) : undefined);
      ourRequests.delete(id);
    }
  });

  void claude.ended.then((ending) => {
    for (const withdrawal of theirRequests.values()) withdrawal.abort();
    onEnd(ending);
  });

  // The prompt travels here and not in argv, where it would be limited in size and open to other users.
  const initialize = ({ appendedPrompt, renewPrompt, skippedAt }: Partial<Launch>): Promise<unknown> =>
    request({
      subtype: "initialize",
      appendSystemPrompt: appendedPrompt,
      systemPromptSnapshot: renewPrompt ? false : undefined,
      hooks: skippedAt && hooksWith({ hookCallbackIds: ["tool"] }),
      sdkMcpServers: launch.ownTools && [OWN_SERVER],
    });

  const released = deferred<Release>();
  async function start(): Promise<unknown> {
    if (hold !== "claim") return initialize(hold ? (await released.promise).launch : launch);
    const initialized = await initialize({ skippedAt: launch.skippedAt });
    const { launch: claimant, variables } = await released.promise;
    const { cwd, appendedPrompt } = claimant;
    const env = cwd === launch.cwd ? variables : { ...variables, PWD: cwd };
    const claimed =
      (Object.keys(env).length === 0 || (await request({ subtype: "apply_flag_settings", settings: { env } }))) &&
      (await request({ subtype: "claim_session", cwd, append_system_prompt: appendedPrompt }));
    if (claimed) return initialized;
    await claude.stop();
    return new Promise(() => {});
  }

  return {
    process: claude,
    asksApproval: true,
    ready: start(),
    release(release) {
      claude.held = false;
      released.resolve(release);
    },
    send: (message, uuid) => write(userEvent(message, uuid)),
    interrupt: () => void request({ subtype: "interrupt" }),
    request,
  };
}

function callIn(tool: z.infer<typeof toolRequest>): ToolCall {
  const byAskRule = tool.matched_ask_rule ?? tool.decision_reason_type === "rule";
  return {
    id: tool.tool_use_id,
    name: tool.tool_name,
    input: tool.input,
    needsPerson: [tool.requires_user_interaction, tool.suppress_always_allow_rule, byAskRule].some(Boolean),
    reason: tool.decision_reason,
    wider: wideningFor(tool.tool_name, tool.permission_suggestions),
  };
}
