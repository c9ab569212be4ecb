import { resolve } from "node:path";
import { type Mode, modelOf } from "../../claude/launch.ts";
import type { Request } from "../../protocol/request.ts";
import { isTrusted } from "../../settings/trust.ts";
import { realPathOf } from "../../system/files.ts";
import type { Call } from "./call.ts";
import { modeIn, settingsFor } from "./route.ts";
import { surroundingsOf } from "./surroundings.ts";

/** claude's modes by the names that /mode has for them. */
export const MODES: Record<string, Mode> = {
  default: "default",
  plan: "plan",
  "accept-edits": "acceptEdits",
  auto: "auto",
};

export interface Choices {
  model: string;
  tools: string;
  mode: string;
  /** Null where it is left to claude. */
  effort: string | null;
}

/** What a question would get, even where none could be asked. */
export async function choicesFor({ session, request, options }: Call): Promise<Choices> {
  const cwd = realDirectoryOf(request);
  const settings = await settingsFor(session, request);
  const { launch, claudesEffort } = surroundingsOf(settings, { model: options.model }, cwd, request.env);
  const { record } = session.conversation(request.env, options.chat).store;
  const mode = options.plan ? "plan" : (modeIn(cwd, session.state.mode, record) ?? launch.claudesMode ?? "default");
  const ours = options.effort ?? record.effort ?? launch.effort;
  return {
    model: modelOf(launch),
    tools: launch.allowedTools,
    mode: nameOfMode(mode),
    // claude lets its variable beat an argument.
    effort: request.env.variables.CLAUDE_CODE_EFFORT_LEVEL || (ours ?? claudesEffort ?? null),
  };
}

export function nameOfMode(mode: string): string {
  return Object.keys(MODES).find((name) => MODES[name] === mode) ?? mode;
}

/** Whether claude loads the project's configuration in the asker's directory. */
export async function trustsHere({ session, request }: Pick<Call, "session" | "request">): Promise<boolean> {
  const cwd = realPathOf(request.cwd);
  return cwd !== undefined && ((await settingsFor(session, request)).trust === "all" || isTrusted(cwd, request.env));
}

/** Also for a directory that is gone. */
export function realDirectoryOf({ cwd }: Pick<Request, "cwd">): string {
  return resolve(realPathOf(cwd) ?? cwd);
}
