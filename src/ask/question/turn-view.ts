import type { CostCheck } from "../../claude/cost-watch.ts";
import type { Elicitation, ElicitationReply } from "../../claude/elicitation.ts";
import type { Decision, ToolCall } from "../../claude/engines/engine.ts";
import type { PlanLimit } from "../../claude/events.ts";
import type { Message } from "../../claude/message.ts";
import type { ToolReply } from "../../claude/own-server.ts";
import type { ServerState } from "../../claude/servers.ts";
import { DENIAL, type ToolOutcome } from "../../claude/tool-outcome.ts";
import type { Retry, Subagent, TurnListener } from "../../claude/turn.ts";
import { fitted, mayOverflow } from "../../input/fit.ts";
import { CONTEXTS } from "../../input/limits.ts";
import { clip } from "../../render/ansi.ts";
import type { LiveAnswer } from "../../render/answer.ts";
import { inForegroundNow } from "../../system/foreground.ts";
import { TIMERS } from "../../system/timers.ts";
import { AwakeTimer } from "../../system/waiting.ts";
import { type ApprovalDisplay, ApprovalPolicy, whyDenied } from "../approval/policy.ts";
import type { Call } from "../call/call.ts";
import type { Route } from "../call/route.ts";
import { isBatch, lastingOptions } from "../options/parse.ts";
import { describeLimit, describeServer } from "./advice.ts";
import { ring } from "./attention.ts";
import { budgetOf } from "./budget.ts";
import { folderOf } from "./gather.ts";
import { ToolActivity } from "./tool-activity.ts";
import { lastLinesOf } from "./tool-line.ts";

/** A user who has answered a prompt within this time is still there. */
const ATTENTION_MS = 5000;

/** Shows a turn to its asker while it runs. Without `live`, the answer's text waits for the end. */
export class TurnView implements TurnListener, ApprovalDisplay {
  hasRunTool = false;
  readonly checkCost: CostCheck | undefined;
  private readonly tools: ToolActivity;
  private readonly policy: ApprovalPolicy;
  private readonly silence: AwakeTimer;
  private activity = "thinking";
  private awaitedServers: string[] = [];
  private lastPromptEnded = -Infinity;
  private wroteText = false;
  private gapOwed = false;
  private prompting = false;
  private readonly heldBack: (() => void)[] = [];
  private closed = false;

  constructor(
    private readonly call: Call,
    private readonly route: Route,
    private readonly live?: LiveAnswer,
    budget = budgetOf(route.launch.maxCost),
  ) {
    this.checkCost = budget?.newCheck();
    this.policy = new ApprovalPolicy(call, route, this);
    this.tools = new ToolActivity(call.screen, route);
    this.silence = new AwakeTimer(TIMERS.claudeSilence, () => this.tellOfSilence());
    this.show("thinking");
  }

  prepare(): Promise<void> | undefined {
    return this.live?.prepare();
  }

  async fit(message: Message, contextSize: () => Promise<number | undefined>): Promise<Message> {
    if (!mayOverflow(message)) return message;
    const tokens = (await contextSize()) ?? CONTEXTS.smallest;
    // The folder of a question that was given up has been removed, and must not be made again.
    this.call.signal.throwIfAborted();
    return fitted(message, tokens, folderOf(this.call), (notice) => this.notice(notice));
  }

  active(): void {
    if (!this.closed) this.silence.refresh();
  }

  text(delta: string): void {
    if (this.closed) return;
    if (this.live) this.call.screen.status();
    this.live?.push(delta);
    this.call.asker.events?.text(this.gapOwed ? `\n\n${delta}` : delta);
    this.wroteText = true;
    this.gapOwed = false;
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
    if (!this.hasRunTool && !this.closed) this.beforeFirstTool();
    this.report(() => this.tools.started(call));
  }

  commandPrinted(output: string): void {
    const { screen } = this.call;
    // Beside a pager, more than the status line's own row would scroll its screen.
    if (screen.display.stdoutIsTerminal && !isBatch(this.call.options)) screen.show({ output: lastLinesOf(output) });
  }

  takeSteering(): Message | undefined {
    const { options, steering } = this.call;
    // With a schema, the tool that gives the answer ends the turn, and claude would answer the line apart.
    return this.closed || options.bg || options.schema ? undefined : steering.take();
  }

  serversKnown(states: ServerState[]): void {
    const { session, screen } = this.call;
    for (const server of states.filter(({ status }) => status === "failed" || status === "needs-auth")) {
      const message = `the MCP server ${server.name} ${describeServer(server)}`;
      session.tellOnce(
        `server ${server.status} ${server.name}`,
        () => !this.closed && !this.call.options.bg && screen.notice(message),
      );
    }
  }

  elicit(question: Elicitation, withdrawn: AbortSignal): Promise<ElicitationReply> {
    return this.policy.elicit(question, withdrawn);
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

  waitingForServers(names: string[]): void {
    this.awaitedServers = names;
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
    this.call.vetCommand?.(known);
  }

  denied(tool: ToolCall, byRule: boolean): void {
    this.notice(whyDenied(tool, this.route.launch, byRule));
  }

  async decide(tool: ToolCall, withdrawn: AbortSignal): Promise<Decision> {
    const decision = await this.policy.decide(tool, withdrawn);
    if (decision.behavior === "deny" && decision.message === DENIAL.takenOver) {
      this.tools.forget(tool);
      // The turn ends here, and an answer with no words must not be printed as an empty line.
      this.wroteText = true;
    }
    return decision;
  }

  useOwnTool(tool: ToolCall, withdrawn: AbortSignal): Promise<ToolReply> {
    const use = { call: this.call, route: this.route, tool, display: this, withdrawn };
    return this.policy.betweenPrompts(async () => (await import("../tools/use.ts")).useOwnTool(use));
  }

  /** For a question that nobody is watching. */
  expectSilence(): void {
    this.silence.cancel();
  }

  /** Returns whether any text was shown. */
  close(): boolean {
    this.closed = true;
    this.silence.cancel();
    this.commandPrinted("");
    this.live?.flush();
    this.tools.close();
    return this.live !== undefined && this.wroteText;
  }

  async whileAsking<T>(ask: () => Promise<T>): Promise<T> {
    this.call.screen.yield();
    this.prompting = true;
    const { asker } = this.call;
    const isAway = performance.now() - this.lastPromptEnded > ATTENTION_MS;
    if (isAway && asker.prompt && (await inForegroundNow(asker)))
      ring(this.call, this.route, "Claude is waiting for you");
    const answer = await ask().finally(() => (this.prompting = false));
    this.lastPromptEnded = performance.now();
    this.active();
    this.show(this.activity);
    for (const report of this.heldBack.splice(0)) report();
    return answer;
  }

  /** It goes wherever the answer's text goes, unless it is there already. */
  answerWithPlan(text: string, { wasSaid, wasReviewed }: { wasSaid: boolean; wasReviewed: boolean }): void {
    if (wasSaid || (wasReviewed && this.call.screen.display.stdoutIsTerminal)) this.wroteText = true;
    else this.text(text);
    this.live?.flush();
  }

  private beforeFirstTool(): void {
    const { asker, screen, steering, options } = this.call;
    this.hasRunTool = true;
    if (isBatch(options) || options.bg) return;
    // After Ctrl+C there is the tool's line to print.
    if (screen.display.stderrIsTerminal) asker.outlastInterrupt?.();
    const { plan, json } = options;
    steering.followUpOptions = this.route.conversation && { ...lastingOptions(options), plan, json, "no-stdin": true };
    steering.begin(options);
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
    if (!this.closed && !this.prompting && !isBatch(this.call.options)) this.call.screen.status(() => this.label);
  }

  private get label(): string {
    const { awaitedServers: names, activity } = this;
    return names.length > 0 ? `waiting for the MCP server${names.length > 1 ? "s" : ""} ${names.join(", ")}` : activity;
  }

  private tellOfSilence(): void {
    if (this.prompting) return;
    const state = this.label === "thinking" ? "still waiting" : `still ${clip(this.label, 60)}`;
    this.notice(
      `claude has been silent for ${TIMERS.claudeSilence / 1000} s; ${state}. Ctrl+C interrupts, and --timeout sets a limit`,
    );
  }
}

/** For one of many questions, whose answers are printed whole, and whose tools are not shown. */
export class BatchView extends TurnView {
  override text(): void {}

  override tool(): void {}

  override subagent(): void {}
}
