import { relative } from "node:path";
import { type Decision, type ToolCall, UNATTENDED } from "../../claude/engines/engine.ts";
import type { PlanLimit } from "../../claude/events.ts";
import type { Retry, TurnListener } from "../../claude/turn.ts";
import type { LiveAnswer } from "../../render/answer.ts";
import { visible } from "../../render/sanitize.ts";
import { homeDirectory } from "../../settings/paths.ts";
import { TIMERS } from "../../system/timers.ts";
import { Queue } from "../../system/waiting.ts";
import { approvalKey } from "../approval/scope.ts";
import type { Call } from "../call/call.ts";
import type { Plan } from "../call/plan.ts";
import { describeLimit } from "./advice.ts";

const SUBJECTS = ["command", "file_path", "pattern", "url", "query", "description", "skill"];

/** Shows a turn to its asker while it runs. Without `live`, the answer's text waits for the end. */
export class TurnView implements TurnListener {
  private readonly call: Call;
  private readonly plan: Plan;
  private readonly live: LiveAnswer | undefined;
  private readonly prompts = new Queue();
  private readonly silence: NodeJS.Timeout;
  private activity = "thinking";
  private wroteText = false;
  private gapOwed = false;
  private closed = false;

  constructor(call: Call, plan: Plan, live?: LiveAnswer) {
    this.call = call;
    this.plan = plan;
    this.live = live;
    this.silence = setTimeout(() => this.tellOfSilence(), TIMERS.claudeSilence);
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

  tool({ name, input }: ToolCall): void {
    const subject = SUBJECTS.map((key) => input[key]).find((value) => typeof value === "string");
    const here = `${this.plan.launch.cwd}/`;
    const shown = subject === input.file_path && subject?.startsWith(here) ? subject.slice(here.length) : subject;
    this.call.screen.progress(visible(`· ${name} ${shown ?? ""}`.trim()));
    this.show(`running ${name}`);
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

  denied({ name, input }: ToolCall, byRule = false): void {
    const { guardedPaths = [], env } = this.plan.launch;
    const subject = [input.file_path, input.path, input.command].find((value) => typeof value === "string") ?? "";
    const key = guardedPaths.find((path) => subject.includes(relative(homeDirectory(env), path)));
    if (key) this.notice(`denied ${name}: ${key} may hold a key or password. If you mean to send it, use -f`);
    else if (byRule) this.notice(`denied ${name}: a rule or hook in claude's settings forbids it`);
    else
      this.notice(
        `denied ${name}: it needs approval, and there is no way to ask for that from here. --allow ${name} allows it`,
      );
  }

  /** One prompt at a time, though claude may want several tools at once. */
  decide(tool: ToolCall, withdrawn: AbortSignal): Promise<Decision> {
    return this.prompts.add(async () => {
      const store = this.plan.conversation?.store;
      if (!tool.needsPerson && store?.record.approved?.includes(approvalKey(tool, this.plan.launch.cwd)))
        return { behavior: "allow", updatedInput: tool.input };
      this.call.screen.yield();
      const { askUser } = await import("../approval/ask-user.ts");
      const decision = await askUser(this.call, this.plan, tool, withdrawn);
      this.active();
      this.show(this.activity);
      if (decision) return decision;
      if (!withdrawn.aborted) this.denied(tool);
      return UNATTENDED;
    });
  }

  /** For a question that nobody is watching. */
  expectSilence(): void {
    clearTimeout(this.silence);
  }

  /** Returns whether any text was shown. */
  close(): boolean {
    this.closed = true;
    clearTimeout(this.silence);
    this.live?.flush();
    return this.live !== undefined && this.wroteText;
  }

  private show(activity: string): void {
    this.activity = activity;
    if (!this.closed && !this.call.options.each) this.call.screen.status(() => activity);
  }

  private tellOfSilence(): void {
    if (this.prompts.length > 0) return;
    const state = this.activity === "thinking" ? "still waiting" : `still ${this.activity}`;
    this.notice(
      `claude has been silent for ${TIMERS.claudeSilence / 1000} s; ${state}. Ctrl+C interrupts, and --timeout sets a limit`,
    );
  }
}
