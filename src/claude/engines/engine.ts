import type { ClaudeEvent } from "../events.ts";
import type { Launch, Resume } from "../launch.ts";
import type { Message } from "../message.ts";
import type { ClaudeProcess, Ending } from "../process.ts";

/** A way to reach one claude. What its events mean is the session's business. */
export interface Engine {
  readonly process: ClaudeProcess | undefined;
  /** Settles when claude can take a question, and never if it ends first. */
  readonly ready: Promise<unknown>;
  send(message: Message, uuid: string): void;
  interrupt(): void;
  /** False when only a restart can change it. */
  setModel(model: string): Promise<boolean>;
}

export interface ToolCall {
  name: string;
  input: Record<string, unknown>;
}

export type Decision =
  { behavior: "allow"; updatedInput: Record<string, unknown> } | { behavior: "deny"; message: string };

export const UNATTENDED: Decision = { behavior: "deny", message: "The user is not at a terminal to approve this." };

export interface EngineSetup {
  launch: Launch;
  resume: Resume | undefined;
  onEvent: (event: ClaudeEvent) => void;
  onEnd: (ending: Ending) => void;
  decide: (call: ToolCall, withdrawn: AbortSignal) => Promise<Decision>;
}
