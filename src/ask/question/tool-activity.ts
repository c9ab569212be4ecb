import type { ToolCall } from "../../claude/engines/engine.ts";
import type { ToolOutcome } from "../../claude/tool-outcome.ts";
import type { Subagent } from "../../claude/turn.ts";
import type { Environment } from "../../protocol/environment.ts";
import { counted, lineOf } from "../../render/prose.ts";
import type { Screen } from "../../render/screen.ts";
import type { Route } from "../call/route.ts";
import { ownToolNamed } from "../tools/table.ts";
import { ToDoList } from "./to-do-list.ts";
import { isPlumbing, linesOf, titleOf } from "./tool-line.ts";

/** A conversation's list outlasts its turns. */
const lists = new WeakMap<object, ToDoList>();

/** The tools and subagents of one turn. What runs is for the status line, and what has ended gets a line that stays. */
export class ToolActivity {
  private readonly cwd: string;
  private readonly env: Environment;
  private readonly list: ToDoList;
  private readonly running = new Map<string, ToolCall>();
  private readonly subagents = new Map<string, Subagent>();
  private shownSummary = "";

  constructor(
    private readonly screen: Screen,
    { launch, conversation }: Route,
  ) {
    this.cwd = launch.cwd;
    this.env = launch.env;
    this.list = (conversation && lists.get(conversation)) ?? new ToDoList();
    if (conversation) lists.set(conversation, this.list);
  }

  /** Undefined while nothing runs. */
  get label(): string | undefined {
    const working = [...this.subagents.values()].filter(({ ending }) => !ending);
    const progress = working.map(({ description, toolCalls, lastTool }) =>
      toolCalls > 0
        ? `${description} (${counted(toolCalls, "tool call")}${lastTool ? `, ${lastTool}` : ""})`
        : description,
    );
    const [call, ...others] = [...this.running].flatMap(([id, one]) =>
      this.subagents.has(id) || isPlumbing(one, this.env) ? [] : one,
    );
    if (call) return `running ${titleOf(call, this.cwd)}${others.length > 0 ? ` and ${others.length} more` : ""}`;
    return working.length > 0 ? `running ${counted(working.length, "subagent")}: ${progress.join("; ")}` : undefined;
  }

  started(call: ToolCall): void {
    this.running.set(call.id ?? "", call);
    // There is no status line to show it.
    if (this.screen.display.dumb && !isPlumbing(call, this.env)) this.screen.progress(`· ${titleOf(call, this.cwd)}`);
  }

  ended(outcome: ToolOutcome): void {
    const call = this.running.get(outcome.id);
    this.running.delete(outcome.id);
    // Our own tools write their own lines.
    if (!call || ownToolNamed(call.name) || isPlumbing(call, this.env, outcome)) return;
    const subagent = this.subagents.get(outcome.id);
    if (outcome.state === "ok" && ToDoList.keeps(call)) this.updateList(call, outcome);
    else if (outcome.state === "ok" && subagent?.ending) this.printEnd(subagent);
    else this.print(call, outcome);
  }

  /** For a call that is to get no line. */
  forget({ id = "" }: ToolCall): void {
    this.running.delete(id);
  }

  followed(subagent: Subagent): void {
    this.subagents.set(subagent.id, subagent);
    // One in the background outlives its tool call.
    if (subagent.ending && !this.running.has(subagent.id)) this.printEnd(subagent);
  }

  /** For the calls that a turn's end has cut short. */
  close(): void {
    for (const call of this.running.values()) if (!isPlumbing(call, this.env)) this.print(call, undefined);
    this.running.clear();
  }

  private print(call: ToolCall, outcome: ToolOutcome | undefined): void {
    const [line = "", ...output] = linesOf(titleOf(call, this.cwd), outcome, this.screen.display.columns);
    this.screen.progress(line, outcome?.state === "failed" ? "red" : "dim");
    // The reason for a denial has just been typed, right above.
    for (const one of outcome?.state === "failed" ? output : []) this.screen.progress(one);
  }

  private printEnd({ description, ending, toolCalls }: Subagent): void {
    const outcome = `${ending === "completed" ? "ok" : ending}, after ${counted(toolCalls, "tool call")}`;
    this.screen.progress(lineOf(`Agent ${description}`, outcome, this.screen.display.columns));
  }

  /** Once claude has made all the changes of one reply. */
  private updateList(call: ToolCall, { output }: ToolOutcome): void {
    this.list.take(call, output);
    const { summary } = this.list;
    if (!summary || summary === this.shownSummary || [...this.running.values()].some((one) => ToDoList.keeps(one)))
      return;
    this.screen.progress(`· ${(this.shownSummary = summary)}`);
  }
}
