import { log } from "../system/log.ts";
import { dirname, join, resolve } from "node:path";
import type { Environment } from "../protocol/environment.ts";
import { Failure } from "../system/failure.ts";
import type { ControlRequest } from "./engines/engine.ts";
import type { Launch } from "./launch.ts";
import { type HookInput, hookOutput } from "./tool-hooks.ts";
import { claudeHome } from "./transcript.ts";

/** claude resumes in the mode of the last turn, so one of these at the start need not be the user's choice. */
const MAY_BE_LEFT_OVER = ["plan", "acceptEdits"];

export const NO_AUTO_MODE = "claude does not offer auto mode with this model, account or settings";

/** The permission mode of one claude. claude changes it too, so each question puts it back. */
export class Modes {
  private current: string | undefined;
  private atStart: string | undefined;

  constructor(
    private readonly request: (request: ControlRequest) => Promise<object | undefined>,
    private readonly resumed: boolean,
  ) {}

  get planning(): boolean {
    return this.current === "plan";
  }

  note(mode: string | undefined): void {
    if (this.current === undefined) this.atStart = mode;
    this.current = mode ?? this.current;
  }

  async reach({ mode, claudesMode = "default" }: Launch): Promise<void> {
    const isLeftOver = MAY_BE_LEFT_OVER.includes(this.atStart ?? "") || (this.resumed && this.atStart === "auto");
    const usual = this.atStart && !isLeftOver ? this.atStart : claudesMode;
    const wanted = mode ?? usual;
    // Otherwise a model decides which commands may run while claude plans.
    if (wanted === "plan")
      await this.request({ subtype: "apply_flag_settings", settings: { useAutoModeDuringPlan: false } });
    if ((await this.enter(wanted)) || (mode === undefined && (await this.enter("default")))) return;
    if (wanted === "auto") throw new Failure(`${NO_AUTO_MODE}, so nothing was sent. /mode default leaves it`);
    throw new Failure(`claude would not change to the mode ${wanted}, so nothing was sent`);
  }

  /**
   * For our hook before a tool. claude holds back edits while it plans, but runs any command that a rule allows. It
   * also holds back a server's tool whatever the rules say, so our rules for servers must not speak then.
   */
  verdictOn({ tool_name: tool }: HookInput, { allowedTools, granted, approvedRules }: Launch): object | undefined {
    const mayRun = tool === "Bash" && /\bBash\b/.test([allowedTools, granted, approvedRules].join());
    if (!this.planning) return undefined;
    return mayRun ? hookOutput("ask") : tool.startsWith("mcp__") ? {} : undefined;
  }

  /** False if claude refuses. */
  async enter(mode: string): Promise<boolean> {
    if (mode === this.current) return true;
    log("claude changes in place: the permission mode");
    // What claude reports from here on is not how it started.
    this.current ??= "";
    if (await this.request({ subtype: "set_permission_mode", mode })) this.current = mode;
    return this.current === mode;
  }
}

/** claude writes its plan to a file of its own. */
export function isPlanFile(path: string, env: Environment): boolean {
  return dirname(resolve("/", path)) === join(claudeHome(env), "plans");
}
