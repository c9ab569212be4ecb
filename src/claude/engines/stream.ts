import { randomUUID } from "node:crypto";
import * as z from "zod/mini";
import { onLines, parseJson } from "../../system/lines.ts";
import { toEvent, toolInput } from "../events.ts";
import { argumentsFor } from "../launch.ts";
import { userEvent } from "../message.ts";
import { ClaudeProcess } from "../process.ts";
import type { Engine, EngineSetup } from "./engine.ts";

export const STREAM_ARGUMENTS = [
  ...["-p", "--input-format", "stream-json", "--output-format", "stream-json"],
  ...["--verbose", "--include-partial-messages"],
];

/** Half of a short turn's events say nothing that we use, and some come just before its result. */
const FILLER =
  /^\{"type":"(stream_event","event":\{"type":"(content_block_st|message_delta|message_stop)|system","subtype":"status")/;

const controlEvent = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("control_response"),
    response: z.object({ subtype: z.string(), request_id: z.string() }),
  }),
  z.object({ type: z.literal("control_request"), request_id: z.string(), request: z.unknown() }),
  z.object({ type: z.literal("control_cancel_request"), request_id: z.string() }),
]);
const toolRequest = z.object({ subtype: z.literal("can_use_tool"), tool_name: z.string(), input: toolInput });

/** claude's own pipes, in stream-json both ways. */
export function streamEngine({ launch, resume, onEvent, onEnd, decide }: EngineSetup): Engine {
  const args = [...STREAM_ARGUMENTS, "--permission-prompt-tool", "stdio", ...argumentsFor(launch, resume)];
  const claude = new ClaudeProcess(launch, args);
  const ourRequests = new Map<string, (succeeded: boolean) => void>();
  const theirRequests = new Map<string, AbortController>();

  const write = (event: object): void => void claude.child.stdin.write(`${JSON.stringify(event)}\n`);

  const request = (body: object): Promise<boolean> =>
    new Promise((resolve) => {
      const id = randomUUID();
      ourRequests.set(id, resolve);
      write({ type: "control_request", request_id: id, request: body });
    });

  async function serve(id: string, body: unknown): Promise<void> {
    const respond = (fields: object): void =>
      write({ type: "control_response", response: { request_id: id, ...fields } });
    const tool = toolRequest.safeParse(body).data;
    // claude would wait for ever on a request that we passed over.
    if (!tool) return respond({ subtype: "error", error: "cc-shell does not support this request" });
    const withdrawal = new AbortController();
    theirRequests.set(id, withdrawal);
    const response = await decide({ name: tool.tool_name, input: tool.input }, withdrawal.signal);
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
      ourRequests.get(control.response.request_id)?.(control.response.subtype === "success");
      ourRequests.delete(control.response.request_id);
    }
  });

  void claude.ended.then((ending) => {
    for (const withdrawal of theirRequests.values()) withdrawal.abort();
    onEnd(ending);
  });

  return {
    process: claude,
    // The prompt travels here and not in argv, where it would be limited in size and open to other users.
    ready: request({
      subtype: "initialize",
      appendSystemPrompt: launch.appendedPrompt,
      systemPromptSnapshot: launch.renewPrompt ? false : undefined,
    }),
    send: (message, uuid) => write(userEvent(message, uuid)),
    interrupt: () => void request({ subtype: "interrupt" }),
    setModel: (model) => request({ subtype: "set_model", model }),
  };
}
