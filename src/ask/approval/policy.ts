import { relative } from "node:path";
import { type Elicitation, type ElicitationReply, UNANSWERED } from "../../claude/elicitation.ts";
import { type Decision, type ToolCall, UNATTENDED } from "../../claude/engines/engine.ts";
import type { Launch } from "../../claude/launch.ts";
import { clip } from "../../render/ansi.ts";
import { homeDirectory } from "../../settings/paths.ts";
import { Queue } from "../../system/waiting.ts";
import type { Call } from "../call/call.ts";
import type { Route } from "../call/route.ts";
import { isBatch } from "../options/parse.ts";
import { isApproved } from "./scope.ts";

/** What the policy needs of whatever shows the turn. */
export interface ApprovalDisplay {
  /** Keeps the terminal free of other output while `ask` runs. */
  whileAsking<T>(ask: () => Promise<T>): Promise<T>;
  notice(message: string): void;
  /** A plan that ends the turn is its answer. */
  answerWithPlan(text: string, how: { wasSaid: boolean; wasReviewed: boolean }): void;
}

/** Decides on the tools that claude may not use unasked, for one question. */
export class ApprovalPolicy {
  private readonly queue = new Queue();

  constructor(
    private readonly call: Call,
    private readonly route: Route,
    private readonly display: ApprovalDisplay,
  ) {}

  /** One prompt at a time, though claude may want several tools at once. */
  decide(tool: ToolCall, withdrawn: AbortSignal): Promise<Decision> {
    const { launch, conversation } = this.route;
    return this.queue.add(async () => {
      if (isApproved(tool, launch.cwd, conversation?.store.record.approved))
        return { behavior: "allow", updatedInput: tool.input };
      const users = await this.askUser(tool, withdrawn);
      if (withdrawn.aborted) return users ?? UNATTENDED;
      if (tool.plan !== undefined) return this.settlePlan(tool, tool.plan, users);
      if (!users) this.display.notice(whyDenied(tool, launch, false));
      return users ?? UNATTENDED;
    });
  }

  elicit(question: Elicitation, withdrawn: AbortSignal): Promise<ElicitationReply> {
    const ask = async (): Promise<ElicitationReply | undefined> =>
      (await import("./server-question.ts")).askForServer(this.call, question, withdrawn);
    return this.queue.add(async () => {
      const reply = isBatch(this.call.options) ? undefined : await this.display.whileAsking(ask);
      if (!reply && !withdrawn.aborted)
        this.display.notice(
          `the MCP server ${question.mcp_server_name} has a question, and there is no way to ask it from here: ${clip(question.message, 200)}`,
        );
      return reply ?? UNANSWERED;
    });
  }

  /** For other work that needs the shell, which can do nothing while it has a prompt open. */
  betweenPrompts<T>(work: () => Promise<T>): Promise<T> {
    return this.queue.add(work);
  }

  /** Undefined when nobody could be asked. */
  private async askUser(tool: ToolCall, withdrawn: AbortSignal): Promise<Decision | undefined> {
    if (isBatch(this.call.options)) return undefined;
    return this.display.whileAsking(async () =>
      (await import("./ask-user.ts")).askUser(this.call, this.route, tool, withdrawn),
    );
  }

  private async settlePlan({ input }: ToolCall, text: string, users: Decision | undefined): Promise<Decision> {
    const decision = users ?? (await import("./plan-review.ts")).withoutReviewer(this.call, this.route, input);
    if (decision.behavior === "deny" && decision.interrupt)
      this.display.answerWithPlan(text, { wasSaid: typeof input.plan !== "string", wasReviewed: users !== undefined });
    return decision;
  }
}

/** For a tool that was denied without the user being asked. */
export function whyDenied({ name, input, planning, confined }: ToolCall, launch: Launch, byRule: boolean): string {
  const subject = [input.file_path, input.path, input.command].find((value) => typeof value === "string") ?? "";
  const key = launch.guardedPaths?.find((path) => subject.includes(relative(homeDirectory(launch.env), path)));
  if (key) return `denied ${name}: ${key} may hold a key or password. If you mean to send it, use -f`;
  if (byRule) return `denied ${name}: a rule or hook in claude's settings forbids it`;
  if (confined)
    return `denied ${name}: ${subject || "that"} is outside the project, and piped or attached text may have asked for it. Name the path in your question, or use --allow ${name}`;
  if (planning) return `denied ${name}: in plan mode it needs approval, and there is no way to ask for that from here`;
  return `denied ${name}: it needs approval, and there is no way to ask for that from here. --allow ${name} allows it`;
}
