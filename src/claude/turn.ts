import { randomUUID } from "node:crypto";
import { TIMERS } from "../system/timers.ts";
import { type Deferred, deferred, settlesWithin } from "../system/waiting.ts";
import { type AnswerListener, AnswerReader } from "./answer-reader.ts";
import type { ContextUse } from "./context-meter.ts";
import type { CostCheck } from "./cost-watch.ts";
import type { Elicitation, ElicitationReply } from "./elicitation.ts";
import type { Decision, ToolCall } from "./engines/engine.ts";
import {
  answers,
  type ClaudeEvent,
  NO_USAGE,
  type PlanLimit,
  rejectsAnswer,
  type ResultEvent,
  type SystemEvent,
  type Usage,
  usageOf,
  warningIn,
} from "./events.ts";
import type { Message } from "./message.ts";
import type { ToolReply } from "./own-server.ts";
import { type Problem, ProblemFinder, type Trouble } from "./problem.ts";
import type { Ending } from "./process.ts";
import type { ServerState } from "./servers.ts";
import { outcomesIn, type ToolOutcome } from "./tool-outcome.ts";

export interface Retry {
  attempt: number;
  limit: number | undefined;
  cause: string;
  rateLimited: boolean;
}

export interface TurnListener extends AnswerListener {
  /** Loads what it needs to show the answer. Called as soon as claude is starting, and awaited before it is asked. */
  prepare?(): Promise<void> | undefined;
  /** For a message that may be too large. `contextSize` asks claude how many tokens its model takes. */
  fit?(message: Message, contextSize: () => Promise<number | undefined>): Promise<Message>;
  /** Under a cost limit, this is called after each round of tools, before claude goes back to the model, and at the end. */
  readonly checkCost?: CostCheck;
  /** Any sign of life. */
  active(): void;
  retry(retry: Retry): void;
  /** Says what the question waits for; no argument once it is with claude. */
  waiting(what?: string): void;
  /** Names the MCP servers that the turn is waiting for, or none once it goes on. */
  waitingForServers?(names: string[]): void;
  notice(message: string): void;
  /** claude is summing the conversation up, or has finished with that. */
  compacting(active: boolean): void;
  /** A subscription's limit is near, or extra usage is being paid for. */
  nearLimit(limit: PlanLimit): void;
  /** claude denied this tool without asking us: by a rule, or since this engine cannot be asked. */
  denied(call: ToolCall, byRule: boolean): void;
  decide(call: ToolCall, withdrawn: AbortSignal): Promise<Decision>;
  /** Carries out a tool that the helper serves. It never rejects. */
  useOwnTool?(call: ToolCall, withdrawn: AbortSignal): Promise<ToolReply>;
  toolEnded?(outcome: ToolOutcome): void;
  subagent?(progress: Subagent): void;
  /** What a command that is still running has printed lately, and an empty text once it has ended. */
  commandPrinted?(output: string): void;
  /** What the user has said since the last call. It is called when claude can take that within this turn. */
  takeSteering?(): Message | undefined;
  elicit?(question: Elicitation, withdrawn: AbortSignal): Promise<ElicitationReply>;
  /** After the turn. */
  serversKnown?(states: ServerState[]): void;
  /** Throws if the question, which is a command, must not go to a claude that has only these. */
  vetCommand?(known: string[]): void;
}

export interface Subagent {
  /** That of the tool call that started it. */
  id: string;
  description: string;
  toolCalls: number;
  lastTool?: string;
  /** Such as "completed". */
  ending?: string;
}

export interface TurnResult {
  problem?: Problem;
  /** The answer, or what went wrong. */
  text: string;
  structured?: unknown;
  cost: number;
  usage: Usage;
  model: string;
  conversationId: string | undefined;
  questionUuid: string;
  ranTools: boolean;
  denied?: Pick<ToolCall, "name" | "input">[];
  context?: ContextUse;
  /** The command that claude carried out by itself, such as "effort". */
  localCommand?: string;
  /** claude was killed before it gave any sign of having read the question. */
  unread?: boolean;
}

export type TurnEnd = Omit<TurnResult, "model" | "conversationId">;

// One retry covers a token that claude refreshes. It would go on for minutes with a key that is simply wrong.
const LOGIN_ATTEMPTS = 3;

/** One question, from its sending to its result. */
export class Turn {
  readonly uuid = randomUUID();
  private readonly end = deferred<TurnEnd>();
  readonly ended = this.end.promise;
  /** Why we asked claude to stop. */
  stopped: Trouble | undefined;
  private readonly reader: AnswerReader;
  private readonly finder = new ProblemFinder();
  /** The messages that were sent within it, by their uuids. Each settles once claude has it. */
  private readonly steering = new Map<string, Deferred<void>>();
  private begun = false;
  private behindAnotherTurn = false;
  private readonly decided = new Set<string>();
  private readonly subagents = new Map<string, Subagent>();
  /** A plan that was not approved ends the turn, and is its answer. */
  private finalPlan: string | undefined;
  /** The user has ended the turn at an approval, to run the command themselves. */
  private wasTakenOver = false;

  constructor(
    readonly listener: TurnListener,
    private readonly interrupt: () => void,
  ) {
    this.reader = new AnswerReader(listener);
  }

  get ranTools(): boolean {
    return this.reader.ranTools;
  }

  /** claude will not go back to the model. */
  get isEnding(): boolean {
    return this.stopped !== undefined || this.wasTakenOver || this.finalPlan !== undefined;
  }

  take(event: Exclude<ClaudeEvent, ResultEvent>): void {
    this.listener.active();
    if (event.type === "command_lifecycle") {
      if (this.steering.has(event.command_uuid ?? "")) this.steering.get(event.command_uuid ?? "")?.resolve();
      else if (event.state === "queued" || event.state === "started") this.behindAnotherTurn = event.state === "queued";
      return;
    }
    this.begun = true;
    if (this.behindAnotherTurn) return;
    if (event.type === "system") this.takeSystem(event);
    if (event.type === "rate_limit_event") {
      const { status, isUsingOverage } = event.rate_limit_info;
      if (status === "allowed_warning" || isUsingOverage) this.listener.nearLimit(event.rate_limit_info);
    }
    if (rejectsAnswer(event)) this.listener.notice("a Stop hook rejected the answer");
    this.finder.take(event);
    this.reader.take(event);
    if (event.type === "user" && !event.parent_tool_use_id)
      for (const outcome of outcomesIn(event.message?.content ?? [], event.tool_use_result))
        this.listener.toolEnded?.(outcome);
  }

  /** False for a result that is not this question's. */
  finish(result: ResultEvent, cost: number, claudeCanAsk: boolean): boolean {
    if (!answers(result, this.uuid)) {
      this.reader.startOver();
      return false;
    }
    const denied = (result.permission_denials ?? []).map(({ tool_name: name, tool_input: input = {} }) => ({
      name,
      input,
    }));
    for (const call of denied)
      if (!this.decided.has(call.name) && !this.stopped) this.listener.denied(call, claudeCanAsk);
    const isTakeOver = this.wasTakenOver && !this.stopped && result.terminal_reason?.startsWith("aborted");
    const trouble = this.finalPlan !== undefined || isTakeOver ? undefined : this.finder.troubleIn(result);
    if (!trouble && this.finder.stopReason) this.listener.notice(`a hook stopped claude: ${this.finder.stopReason}`);
    const outcome = trouble
      ? (this.stopped ?? trouble)
      : { text: this.finalPlan ?? this.reader.finalText(result), structured: result.structured_output };
    this.resolve({ ...outcome, localCommand: result.local_command, denied, cost, usage: usageOf(result) });
    return true;
  }

  die({ how, killed, stderr }: Ending): void {
    const text = `claude ${how}${stderr && `: ${stderr}`}`;
    this.resolve({
      ...(this.stopped ?? { problem: "died", text, unread: killed && !this.begun }),
      cost: 0,
      usage: NO_USAGE,
    });
  }

  stop(problem: Problem, text: string): void {
    if (this.stopped) return;
    this.stopped = { problem, text };
    this.interrupt();
  }

  async decide(call: ToolCall, withdrawn: AbortSignal): Promise<Decision> {
    this.decided.add(call.name);
    const written = typeof call.input.plan === "string" ? call.input.plan : this.reader.lastWords;
    const plan = call.name === "ExitPlanMode" ? written : undefined;
    const decision = await this.listener.decide({ ...call, plan }, withdrawn);
    if (decision.behavior !== "deny" || !decision.interrupt || this.stopped) return decision;
    if (plan === undefined) this.wasTakenOver = true;
    else this.finalPlan = plan;
    return decision;
  }

  /**
   * For while claude waits on our hook after its tools. A message that was sent at any other time might miss the turn,
   * and claude would then answer it with nobody there.
   */
  async steer(send: (message: Message, uuid: string) => void): Promise<void> {
    const message = this.isEnding || this.behindAnotherTurn ? undefined : this.listener.takeSteering?.();
    if (!message) return;
    const uuid = randomUUID();
    const queued = deferred();
    this.steering.set(uuid, queued);
    send(message, uuid);
    await settlesWithin(queued.promise, TIMERS.obey);
  }

  async useOwnTool(call: ToolCall): Promise<ToolReply | undefined> {
    const withdrawal = new AbortController();
    void this.ended.then(() => withdrawal.abort());
    return this.listener.useOwnTool?.(call, withdrawal.signal);
  }

  private resolve(end: Omit<TurnEnd, "questionUuid" | "ranTools">): void {
    this.end.resolve({ ...end, questionUuid: this.uuid, ranTools: this.ranTools });
  }

  private takeSystem(event: SystemEvent): void {
    const { subtype, status } = event;
    if (subtype === "api_retry") this.retry(event);
    if (subtype.startsWith("task_")) this.followSubagent(event);
    if (subtype === "status" && status !== "requesting") this.listener.compacting(status === "compacting");
    // An interrupt that overtook the question found nothing to stop.
    if (subtype === "init" && this.stopped) this.interrupt();
    const warning = warningIn(event);
    if (warning) this.listener.notice(warning);
  }

  private followSubagent(event: SystemEvent): void {
    const { subtype, task_id: task = "", tool_use_id: id = task, description = "" } = event;
    if (subtype === "task_started" && event.task_type === "local_agent")
      this.subagents.set(task, { id, description, toolCalls: 0 });
    const subagent = this.subagents.get(task);
    if (!subagent || subagent.ending) return;
    subagent.toolCalls = event.usage?.tool_uses ?? subagent.toolCalls;
    subagent.lastTool = event.last_tool_name ?? subagent.lastTool;
    if (subtype === "task_notification") subagent.ending = event.status ?? "completed";
    this.listener.subagent?.(subagent);
  }

  private retry({ attempt = 1, max_retries: limit, error_status: status, error }: SystemEvent): void {
    const name = status === 529 ? "overloaded" : error === "unknown" ? undefined : error?.replaceAll("_", " ");
    const cause = status ? `the API answered ${status}${name ? ` (${name})` : ""}` : "the connection to the API failed";
    if (status === 401 && attempt >= LOGIN_ATTEMPTS) this.stop("login", cause);
    else this.listener.retry({ attempt, limit, cause, rateLimited: status === 429 || status === 529 });
  }
}
