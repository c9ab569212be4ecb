import { dirname, join, resolve } from "node:path";
import type { Environment } from "../protocol/environment.ts";
import { Failure } from "../system/failure.ts";
import type { ControlRequest } from "./engines/engine.ts";
import type { Launch } from "./launch.ts";
import { type HookInput, hookOutput } from "./tool-hooks.ts";
import { claudeHome } from "./transcript.ts";
import { EDITING_TOOLS } from "./widening.ts";

/** Newer releases resume in the mode of the last turn, so one of these at the start need not be the user's choice. */
const MAY_BE_LEFT_OVER = ["plan", "acceptEdits"];

/** The permission mode of one claude. claude changes it too, so each question puts it back. */
export class Modes {
  private readonly request: (request: ControlRequest) => Promise<object | undefined>;
  private current: string | undefined;
  private atStart: string | undefined;

  constructor(request: (request: ControlRequest) => Promise<object | undefined>) {
    this.request = request;
  }

  get planning(): boolean {
    return this.current === "plan";
  }

  note(mode: string | undefined): void {
    if (this.current === undefined) this.atStart = mode;
    this.current = mode ?? this.current;
  }

  async reach({ mode, claudesMode = "default" }: Launch): Promise<void> {
    // Older releases tell their mode only when a turn begins.
    if (mode === undefined && this.current === undefined) return;
    const usual = this.atStart && !MAY_BE_LEFT_OVER.includes(this.atStart) ? this.atStart : claudesMode;
    const wanted = mode ?? usual;
    // Otherwise a model decides which commands may run while claude plans.
    if (wanted === "plan")
      await this.request({ subtype: "apply_flag_settings", settings: { useAutoModeDuringPlan: false } });
    if ((await this.enter(wanted)) || (mode === undefined && (await this.enter("default")))) return;
    throw new Failure(`claude would not change to the mode ${wanted}, so nothing was sent`);
  }

  /** The output of the hook before a tool. Older releases plan on their honour, and run whatever a rule allows. */
  verdictOn(input: HookInput, { allowedTools, granted, approvedRules, env }: Launch): object | undefined {
    const { tool_name: tool, tool_input: fields } = input;
    const isPlan = typeof fields.file_path === "string" && isPlanFile(fields.file_path, env);
    const edits = EDITING_TOOLS.includes(tool) && !isPlan;
    const mayRun = tool === "Bash" && /\bBash\b/.test([allowedTools, granted, approvedRules].join());
    if (!this.planning || !(edits || mayRun)) return undefined;
    return hookOutput("ask");
  }

  private async enter(mode: string): Promise<boolean> {
    if (mode === this.current) return true;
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
