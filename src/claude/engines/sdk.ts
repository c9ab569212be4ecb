import { createRequire } from "node:module";
import { join } from "node:path";
import { PassThrough } from "node:stream";
import { pathToFileURL } from "node:url";
import { messageOf, usageError } from "../../system/failure.ts";
import { importModule } from "../../system/import-module.ts";
import { elicitation } from "../elicitation.ts";
import { toEvent } from "../events.ts";
import { argumentsFor, environmentFor, findClaude, type Launch } from "../launch.ts";
import { userEvent } from "../message.ts";
import { OWN_SERVER } from "../own-server.ts";
import { ClaudeProcess } from "../process.ts";
import { hooksWith } from "../tool-hooks.ts";
import { wideningFor } from "../widening.ts";
import type { ControlRequest, Engine, EngineSetup } from "./engine.ts";

const PACKAGE = "@anthropic-ai/claude-agent-sdk";

/** What we use of the package, which is too large to install for its types. */
export interface Sdk {
  query(input: { prompt: AsyncIterable<unknown>; options: object }): AsyncIterable<unknown> & {
    initializationResult(): Promise<unknown>;
    interrupt(): Promise<unknown>;
    setModel(model: string | undefined): Promise<unknown>;
    setPermissionMode(mode: string): Promise<unknown>;
    applyFlagSettings(settings: object): Promise<unknown>;
    getSettings(): Promise<unknown>;
    mcpServerStatus(): Promise<unknown>;
    stopTask(id: string): Promise<unknown>;
    getTaskOutput(id: string): Promise<unknown>;
    request(request: ControlRequest): Promise<{ response?: unknown }>;
    getContextUsage(options: { detail: "summary" }): Promise<unknown>;
  };
}

interface ToolContext {
  signal: AbortSignal;
  toolUseID?: string;
  requiresUserInteraction?: boolean;
  suppressAlwaysAllowRule?: boolean;
  matchedAskRule?: object;
  decisionReason?: string;
  suggestions?: unknown;
}

interface ServerQuestion {
  serverName: string;
  requestedSchema?: unknown;
}

/** The part of an MCP transport that a server uses. */
interface Transport {
  onmessage?: (message: { id?: unknown }) => void;
  send(reply: object): Promise<void>;
}

/** Looks beside cc-shell, which includes the global packages, and on NODE_PATH; never in the asker's project. */
export async function loadSdk({ env }: Pick<Launch, "env">): Promise<Sdk> {
  const nodePath = (env.variables.NODE_PATH ?? "").split(":").filter((directory) => directory.startsWith("/"));
  const globalPackages = join(process.execPath, "../../lib/node_modules");
  for (const request of [PACKAGE, ...[...nodePath, globalPackages].map((directory) => join(directory, PACKAGE))]) {
    let entry: string;
    try {
      entry = createRequire(import.meta.url).resolve(request);
    } catch {
      continue;
    }
    return (await importModule(pathToFileURL(entry).href)) as Sdk;
  }
  throw usageError(`the sdk engine needs a package that is not installed; run: npm install -g ${PACKAGE}`);
}

/** One query() in streaming-input mode. We spawn its claude, so that it is grouped and guarded like any other. */
export function sdkEngine(sdk: Sdk, setup: EngineSetup): Engine {
  const { launch, resume, onEvent, onEnd, onHook, onServerMessage, decide, elicit } = setup;
  const questions = new PassThrough({ objectMode: true });
  let claude: ClaudeProcess | undefined;
  const query = sdk.query({
    prompt: questions,
    options: {
      cwd: launch.cwd,
      env: environmentFor(launch),
      pathToClaudeCodeExecutable: findClaude(launch),
      includePartialMessages: true,
      includeHookEvents: true,
      systemPrompt: {
        type: "preset",
        preset: "claude_code",
        append: launch.appendedPrompt,
        snapshot: launch.renewPrompt ? false : undefined,
      },
      hooks: launch.skippedAt && hooksWith({ hooks: [onHook] }),
      mcpServers: launch.ownTools && { [OWN_SERVER]: serverForSdk(onServerMessage) },
      canUseTool: (name: string, input: Record<string, unknown>, context: ToolContext) => {
        const marks = [context.requiresUserInteraction, context.suppressAlwaysAllowRule, context.matchedAskRule];
        const wider = wideningFor(name, context.suggestions);
        const { toolUseID: id, decisionReason: reason, signal } = context;
        return decide({ id, name, input, needsPerson: marks.some(Boolean), reason, wider }, signal);
      },
      onElicitation: (asked: ServerQuestion, { signal }: { signal: AbortSignal }) =>
        elicit(
          elicitation.parse({ ...asked, mcp_server_name: asked.serverName, requested_schema: asked.requestedSchema }),
          signal,
        ),
      spawnClaudeCodeProcess: ({ args, env }: { args: string[]; env: NodeJS.ProcessEnv }) => {
        // For a claude that is a script, the SDK puts the script's path before the flags.
        const flags = args.slice(args.findIndex((arg) => arg.startsWith("-")));
        claude = new ClaudeProcess(launch, ["-p", ...flags, ...argumentsFor(launch, resume)], env);
        return claude.child;
      },
    },
  });

  async function relay(): Promise<void> {
    let stderr = "";
    try {
      for await (const json of query) {
        const event = toEvent(json);
        if (event) onEvent(event);
      }
    } catch (error) {
      stderr = messageOf(error);
    }
    questions.end();
    await claude?.stop();
    onEnd((await claude?.ended) ?? { how: "could not be started", killed: false, stderr });
  }
  void relay();

  async function send(request: ControlRequest): Promise<unknown> {
    if (request.subtype === "set_model") return query.setModel(request.model);
    if (request.subtype === "set_permission_mode") return query.setPermissionMode(request.mode);
    if (request.subtype === "apply_flag_settings") return query.applyFlagSettings(request.settings);
    if (request.subtype === "get_settings") return query.getSettings();
    if (request.subtype === "mcp_status") return { mcpServers: await query.mcpServerStatus() };
    if (request.subtype === "stop_task") return query.stopTask(request.task_id);
    if (request.subtype === "get_task_output") return query.getTaskOutput(request.task_id);
    if (request.subtype === "get_context_usage") return query.getContextUsage({ detail: request.detail });
    // The SDK has no method of its own for this one.
    if (request.subtype === "get_session_cost") return (await query.request(request)).response;
    throw new Error(`the SDK has no ${request.subtype}`);
  }

  return {
    get process() {
      return claude;
    },
    asksApproval: true,
    ready: query.initializationResult().catch(() => new Promise(() => {})),
    send: (message, uuid) => questions.write({ ...userEvent(message, uuid), parent_tool_use_id: null }),
    interrupt: () => void query.interrupt().catch(() => {}),
    request: (request) =>
      send(request).then(
        (response) => response ?? {},
        () => undefined,
      ),
  };
}

/** The SDK asks nothing of a server but that it connects to the transport. */
function serverForSdk(answer: EngineSetup["onServerMessage"]): object {
  const connect = (transport: Transport): Promise<void> => {
    transport.onmessage = (message) => {
      // To send fails only once claude has ended, which the session hears of anyway.
      if (message.id !== undefined)
        answer(message)
          .then((reply) => transport.send(reply))
          .catch(() => {});
    };
    return Promise.resolve();
  };
  return { type: "sdk", name: OWN_SERVER, instance: { connect } };
}
