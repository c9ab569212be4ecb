import { relative } from "node:path";
import { type Decision, type ToolCall, UNATTENDED } from "../../claude/engines/engine.ts";
import type { PlanLimit } from "../../claude/events.ts";
import type { ToolOutcome } from "../../claude/tool-outcome.ts";
import type { Retry, Subagent, TurnListener } from "../../claude/turn.ts";
import { clip } from "../../render/ansi.ts";
import type { LiveAnswer } from "../../render/answer.ts";
import { homeDirectory } from "../../settings/paths.ts";
import { TIMERS } from "../../system/timers.ts";
import { AwakeTimer } from "../../system/waiting.ts";
import { Queue } from "../../system/waiting.ts";
import { isApproved } from "../approval/scope.ts";
import type { Call } from "../call/call.ts";
import type { Plan } from "../call/plan.ts";
import { describeLimit } from "./advice.ts";
import { ToolActivity } from "./tool-activity.ts";

/** Shows a turn to its asker while it runs. Without `live`, the answer's text waits for the end. */
export class TurnView implements TurnListener {
  private readonly call: Call;
  private readonly plan: Plan;
  private readonly live: LiveAnswer | undefined;
  private readonly tools: ToolActivity;
  private readonly prompts = new Queue();
  private readonly silence: AwakeTimer;
  private activity = "thinking";
  private wroteText = false;
  private gapOwed = false;
  private prompting = false;
  private readonly heldBack: (() => void)[] = [];
  private closed = false;

  constructor(call: Call, plan: Plan, live?: LiveAnswer) {
    this.call = call;
    this.plan = plan;
    this.live = live;
    this.tools = new ToolActivity(call.screen, plan);
    this.silence = new AwakeTimer(TIMERS.claudeSilence, () => this.tellOfSilence());
    this.show("thinking");
  }

  prepare(): Promise<void> | undefined {
    return this.live?.prepare();
  }

  active(): void {
    if (!this.closed) this.silence.refresh();
  }

  text(delta: string): void {
    if (this.closed) return;
    if (this.live) this.call.screen.status();
    this.live?.push(delta);
    this.call.asker.events?.text(this.gapOwed ? `\n\n${delta}` : delta);
    [this.wroteText, this.gapOwed] = [true, false];
  }

  paragraph(): void {
    this.live?.flush(true);
    this.gapOwed = true;
  }

  startOver(): void {
    this.live?.abandon();
    if (this.live) this.notice("the answer starts over");
    if (!this.closed) this.call.asker.events?.reset();
    this.gapOwed = false;
    this.show("thinking");
  }

  tool(call: ToolCall): void {
    this.report(() => this.tools.started(call));
  }

  toolEnded(outcome: ToolOutcome): void {
    this.report(() => this.tools.ended(outcome));
  }

  subagent(progress: Subagent): void {
    const now = { ...progress };
    this.report(() => this.tools.followed(now));
  }

  retry({ cause, attempt, limit }: Retry): void {
    this.live?.abandon();
    this.notice(`${cause}; retrying (attempt ${attempt}${limit ? ` of ${limit}` : ""})`);
  }

  waiting(what?: string): void {
    // The asker may have left during the wait, and then the question must not be sent.
    if (!what && this.activity !== "thinking") this.call.asker.look?.();
    this.show(what ? `waiting ${what}` : "thinking");
  }

  notice(message: string): void {
    if (!this.closed) this.call.screen.notice(message);
  }

  compacting(active: boolean): void {
    if (active === (this.activity === "compacting")) return;
    if (active) this.notice("claude is compacting the conversation, which keeps a summary of what was said");
    this.show(active ? "compacting" : "thinking");
  }

  /** Once for each period of a limit, though each new claude reports it again. */
  nearLimit(limit: PlanLimit): void {
    const { session, screen, request } = this.call;
    const topic = `limit ${limit.rateLimitType} ${limit.status} ${Math.round((limit.resetsAt ?? 0) / 3600)}`;
    session.tellOnce(topic, () => !this.closed && screen.notice(describeLimit(limit, request.env)));
  }

  vetCommand(known: string[]): void {
    this.plan.vetCommand?.(known);
  }

  denied({ name, input, planning, confined }: ToolCall, byRule = false): void {
    const { guardedPaths = [], env } = this.plan.launch;
    const subject = [input.file_path, input.path, input.command].find((value) => typeof value === "string") ?? "";
    const key = guardedPaths.find((path) => subject.includes(relative(homeDirectory(env), path)));
    if (key) this.notice(`denied ${name}: ${key} may hold a key or password. If you mean to send it, use -f`);
    else if (byRule) this.notice(`denied ${name}: a rule or hook in claude's settings forbids it`);
    else if (confined)
      this.notice(
        `denied ${name}: ${subject || "that"} is outside the project, and piped or attached text may have asked for it. Name the path in your question, or use --allow ${name}`,
      );
    else if (planning)
      this.notice(`denied ${name}: in plan mode it needs approval, and there is no way to ask for that from here`);
    else
      this.notice(
        `denied ${name}: it needs approval, and there is no way to ask for that from here. --allow ${name} allows it`,
      );
  }

  /** One prompt at a time, though claude may want several tools at once. */
  decide(tool: ToolCall, withdrawn: AbortSignal): Promise<Decision> {
    return this.prompts.add(async () => {
      const store = this.plan.conversation?.store;
      if (isApproved(tool, this.plan.launch.cwd, store?.record.approved))
        return { behavior: "allow", updatedInput: tool.input };
      const decision = await this.askUser(tool, withdrawn);
      if (tool.plan !== undefined && !withdrawn.aborted) return this.settlePlan(tool, tool.plan, decision);
      if (decision) return decision;
      if (!withdrawn.aborted) this.denied(tool);
      return UNATTENDED;
    });
  }

  /** For a question that nobody is watching. */
  expectSilence(): void {
    this.silence.cancel();
  }

  /** Returns whether any text was shown. */
  close(): boolean {
    this.closed = true;
    this.silence.cancel();
    this.live?.flush();
    this.tools.close();
    return this.live !== undefined && this.wroteText;
  }

  /** Undefined when nobody could be asked. */
  protected async askUser(tool: ToolCall, withdrawn: AbortSignal): Promise<Decision | undefined> {
    this.call.screen.yield();
    this.prompting = true;
    const { askUser } = await import("../approval/ask-user.ts");
    const decision = await askUser(this.call, this.plan, tool, withdrawn).finally(() => (this.prompting = false));
    this.active();
    this.show(this.activity);
    for (const report of this.heldBack.splice(0)) report();
    return decision;
  }

  /** A plan that ends the turn is its answer, so it goes wherever the answer's text goes, unless it is there already. */
  private async settlePlan({ input }: ToolCall, text: string, users: Decision | undefined): Promise<Decision> {
    const decision = users ?? (await import("../approval/plan-review.ts")).withoutReviewer(this.call, this.plan, input);
    if (decision.behavior === "allow" || !decision.interrupt) return decision;
    const wasSaid = typeof input.plan !== "string";
    if (wasSaid || (users && this.call.screen.display.stdoutIsTerminal)) this.wroteText = true;
    else this.text(text);
    this.live?.flush();
    return decision;
  }

  /** Other tools run on while one waits for approval, and must not write into its prompt. */
  private report(change: () => void): void {
    if (this.prompting) return void this.heldBack.push(() => this.report(change));
    if (this.closed) return;
    change();
    this.show(this.tools.label ?? "thinking");
  }

  private show(activity: string): void {
    this.activity = activity;
    if (!this.closed && !this.prompting && !this.call.options.each) this.call.screen.status(() => activity);
  }

  private tellOfSilence(): void {
    if (this.prompts.length > 0) return;
    const state = this.activity === "thinking" ? "still waiting" : `still ${clip(this.activity, 60)}`;
    this.notice(
      `claude has been silent for ${TIMERS.claudeSilence / 1000} s; ${state}. Ctrl+C interrupts, and --timeout sets a limit`,
    );
  }
}
