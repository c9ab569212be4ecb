import { claim, Refusal, requireClaim } from "./claim.mjs";
import { hasFault } from "./faults.mjs";
import { permissionRules } from "./permissions.mjs";
import { commandList } from "./question.mjs";
import { modelId, version } from "./release.mjs";

const HANDLERS = {
  initialize(
    session,
    { systemPrompt, appendSystemPrompt, systemPromptSnapshot, jsonSchema, sdkMcpServers = [], hooks },
  ) {
    session.hostHooks = hooks ?? {};
    session.hostServers.names = sdkMcpServers;
    if (systemPromptSnapshot === false) session.options["system-prompt-snapshot"] = "off";
    session.changePrompt(systemPrompt, appendSystemPrompt);
    if (jsonSchema) session.options["json-schema"] = JSON.stringify(jsonSchema);
    const offered = { commands: commandList(), agents: [], models: [], account: {}, output_style: "default" };
    return {
      ...offered,
      pid: process.pid,
      claude_code_version: hasFault("no-version") ? undefined : version,
      current_permission_mode: session.mode,
    };
  },
  interrupt(session, { cancel_queued }) {
    if (cancel_queued) session.queue.length = 0;
    session.turn?.interrupt();
    return { still_queued: session.queue.map(({ uuid }) => uuid) };
  },
  set_model(session, { model }) {
    requireClaim(session);
    changeModel(session, model);
    return { model: session.model };
  },
  set_permission_mode(session, { mode }) {
    session.changeMode(mode);
    return { mode };
  },
  apply_flag_settings(session, { settings }) {
    if (hasFault("deaf-settings")) return;
    session.settings.apply(settings);
    if (settings.model) changeModel(session, settings.model);
  },
  get_settings({ settings, model }) {
    const { effective, sources } = settings;
    return { effective, sources, applied: { model, effort: settings.effortFor(model) } };
  },
  get_session_cost: ({ transcript }) => ({ text: `Estimated cost:        $${transcript.totalCost.toFixed(4)}` }),
  list_permission_rules: (session) => ({ state: { rules: permissionRules(session) } }),
  stop_task: (session, { task_id }) => session.tasks.get(task_id)?.stop(),
  mcp_status: (session) => ({ mcpServers: session.project.servers }),
  claim_session: claim,
};

export function answerControlRequest(session, { request_id, request }) {
  if (request.subtype === "interrupt" && hasFault("ignore-interrupt")) return;
  session.print({ type: "control_response", response: { request_id, ...outcomeOf(session, request) } });
}

function outcomeOf(session, request) {
  const handler = HANDLERS[request.subtype];
  if (!handler) return failure(`Unsupported control request subtype: ${request.subtype}`, "unsupported_request");
  try {
    return { subtype: "success", response: handler(session, request) };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return failure(error.message, error.code);
  }
}

function changeModel(session, model) {
  session.model = modelId(model ?? process.env.ANTHROPIC_DEFAULT_MODEL);
  const content = `<local-command-stdout>Set model to ${model} (${session.model})</local-command-stdout>`;
  session.emit({ type: "user", message: { role: "user", content }, parent_tool_use_id: null, isReplay: true });
}

const failure = (error, error_code) => ({ subtype: "error", error, error_code });
