import { hasFault } from "./faults.mjs";
import { ifNew, isOld, modelId } from "./release.mjs";

const HANDLERS = {
  initialize(session, { systemPrompt, appendSystemPrompt, systemPromptSnapshot, jsonSchema }) {
    if (systemPromptSnapshot === false) session.options["system-prompt-snapshot"] = "off";
    if (systemPrompt !== undefined) session.systemPrompt = [systemPrompt].flat().join("\n");
    if (appendSystemPrompt) session.systemPrompt += `\n${appendSystemPrompt}`;
    if (jsonSchema) session.options["json-schema"] = JSON.stringify(jsonSchema);
    return { commands: [], agents: [], models: [], account: {}, output_style: "default", pid: process.pid };
  },
  interrupt(session, { cancel_queued }) {
    if (cancel_queued && !isOld) session.queue.length = 0;
    session.turn?.interrupt();
    return isOld ? undefined : { still_queued: session.queue.map(({ uuid }) => uuid) };
  },
  set_model(session, { model }) {
    session.model = modelId(model ?? (isOld ? undefined : process.env.ANTHROPIC_DEFAULT_MODEL));
    const content = `<local-command-stdout>Set model to ${model} (${session.model})</local-command-stdout>`;
    session.emit({ type: "user", message: { role: "user", content }, parent_tool_use_id: null, isReplay: true });
    return isOld ? undefined : { model: session.model };
  },
};

export function answerControlRequest(session, { request_id, request }) {
  if (request.subtype === "interrupt" && hasFault("ignore-interrupt")) return;
  const handler = HANDLERS[request.subtype];
  const error = `Unsupported control request subtype: ${request.subtype}`;
  const response = handler
    ? { subtype: "success", request_id, response: handler(session, request) }
    : { subtype: "error", request_id, error, ...ifNew({ error_code: "unsupported_request" }) };
  session.print({ type: "control_response", response });
}
