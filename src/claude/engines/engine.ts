import type { Elicitation, ElicitationReply } from "../elicitation.ts";
import type { ClaudeEvent } from "../events.ts";
import type { Launch, Resume } from "../launch.ts";
import type { Message } from "../message.ts";
import type { ClaudeProcess, Ending } from "../process.ts";
import { DENIAL } from "../tool-outcome.ts";
import type { PermissionUpdate, Widening } from "../widening.ts";

/** A way to reach one claude. What its events mean is the session's business. */
export interface Engine {
  readonly process: ClaudeProcess | undefined;
  /** Settles with claude's answer to `initialize` when it can take a question, and never if it ends first. */
  readonly ready: Promise<unknown>;
  readonly asksApproval: boolean;
  /** For one that was started with a `hold`: lets it finish its start, as this launch. */
  release?(release: Release): void;
  send(message: Message, uuid: string): void;
  interrupt(): void;
  /** Sends a control request. Undefined when claude refuses it, or this engine cannot. */
  request(request: ControlRequest): Promise<object | undefined>;
}

/** `set_cwd` is left out on purpose: it needs trust that claude would store for good, and keeps the old project's state. */
export type ControlRequest =
  | { subtype: "set_model"; model: string | undefined }
  | { subtype: "set_permission_mode"; mode: string }
  | { subtype: "apply_flag_settings"; settings: object }
  | { subtype: "get_task_output" | "stop_task"; task_id: string }
  | { subtype: "get_context_usage"; detail: "summary" }
  | { subtype: "get_settings" | "list_permission_rules" | "mcp_status" | "get_session_cost" };

/**
 * The request that a claude waits for part-way through its start, before it runs any hook or MCP server. One that
 * waits for `initialize` has its directory already. One that waits for a claim, a spare, cannot resume.
 */
export type Hold = "initialize" | "claim";

export interface Release {
  launch: Launch;
  /** For a spare: what its environment lacks. */
  variables: Record<string, string>;
}

export interface ToolCall {
  id?: string;
  name: string;
  input: Record<string, unknown>;
  /** No stored approval may answer this one, and none may be stored for it. */
  needsPerson?: boolean;
  /** What it would read is outside the project, and the conversation holds text that the user did not write. */
  confined?: boolean;
  /** Why claude asks, in its own words. */
  reason?: string;
  /** What claude suggests allowing besides. */
  wider?: Widening;
  /** claude is in plan mode. */
  planning?: boolean;
  /** Where claude's Bash would run. A cd or a worktree may have led it away from the user's directory. */
  bashDirectory?: string;
  /** What claude would carry out, when it asks to leave plan mode. */
  plan?: string;
}

export type Decision =
  | { behavior: "allow"; updatedInput: Record<string, unknown>; updatedPermissions?: PermissionUpdate[] }
  /** With `interrupt`, the turn ends there. */
  | { behavior: "deny"; message: string; interrupt?: true };

export const UNATTENDED: Decision = { behavior: "deny", message: DENIAL.unattended };

export interface EngineSetup {
  launch: Launch;
  resume: Resume | undefined;
  hold?: Hold;
  onEvent: (event: ClaudeEvent) => void;
  onEnd: (ending: Ending) => void;
  /** claude waits for this before and after some tools. It gives the hook's output. */
  onHook: (hookInput: unknown) => Promise<object>;
  /** Answers a JSON-RPC message for our own MCP server. */
  onServerMessage: (message: unknown) => Promise<object>;
  decide: (call: ToolCall, withdrawn: AbortSignal) => Promise<Decision>;
  elicit: (question: Elicitation, withdrawn: AbortSignal) => Promise<ElicitationReply>;
}

export type EngineFactory = (setup: EngineSetup) => Engine;
