import * as z from "zod/mini";
import type { ToolCall } from "../../claude/engines/engine.ts";
import { maybe } from "../../claude/events.ts";

const text = maybe(z.string());
const item = z.object({ content: text, subject: text, activeForm: text, status: text, taskId: text });
const wholeList = z.object({ todos: z.array(item) });

/** claude's own list of steps. TodoWrite gives it whole, and the other two tools an item at a time. */
export class ToDoList {
  private items = new Map<string, z.infer<typeof item>>();

  static keeps({ name }: ToolCall): boolean {
    return ["TodoWrite", "TaskCreate", "TaskUpdate"].includes(name);
  }

  /** For a call that has succeeded with this output. */
  take({ name, input }: ToolCall, output: string): void {
    const { todos } = wholeList.safeParse(input).data ?? {};
    if (todos) return void (this.items = new Map(todos.map((one, index) => [String(index), one])));
    const change = item.parse(input);
    if (name === "TaskCreate" && this.open.length === 0) this.items.clear();
    const id = change.taskId ?? /#(\w+)/.exec(output)?.[1] ?? String(this.items.size + 1);
    const given = Object.entries(change).filter(([, value]) => value !== undefined);
    if (change.status === "deleted") this.items.delete(id);
    else this.items.set(id, { ...this.items.get(id), ...Object.fromEntries(given) });
  }

  /** Empty when there is no item. */
  get summary(): string {
    const { open, items } = this;
    const current = open.find(({ status }) => status === "in_progress");
    const { activeForm, content, subject } = current ?? open[0] ?? {};
    const step = (current && activeForm) || content || subject;
    const count = `To do: ${items.size - open.length} of ${items.size} done`;
    return items.size === 0 ? "" : step ? `${count}; ${current ? "now" : "next"}: ${step}` : count;
  }

  private get open(): z.infer<typeof item>[] {
    return [...this.items.values()].filter(({ status }) => status !== "completed");
  }
}
