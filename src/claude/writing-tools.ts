import type { ClaudeEvent } from "./events.ts";
import type { Launch } from "./launch.ts";
import { OWN_PREFIX } from "./own-server.ts";
import type { HookInput } from "./tool-hooks.ts";
import { outcomesIn } from "./tool-outcome.ts";
import { EDITING_TOOLS } from "./widening.ts";

/** A tool that can write, and is about to run. */
export interface Writer {
  /** The uuid of the question whose work it does. */
  question: string;
  launch: Launch;
  cwd: string;
  /** The question has been answered, so the user is back at work themselves. */
  isUnattended: boolean;
  /** For an edit tool. Any other may change any file. */
  file?: string;
}

export interface FileWatcher {
  /** The tool waits for this. */
  watch(writer: Writer): Promise<void>;
  /** The only tool that was watched has not run. */
  discard(): void;
  /** No tool that was watched is running any more. */
  finish(): void;
}

const RUNS_PROGRAMS = new RegExp(`^(Bash|(?!${OWN_PREFIX})mcp__.*)$`);

/** Tells a watcher from when until when one claude may be changing files. */
export class WritingTools {
  private readonly running = new Map<string, Writer>();
  /** Those among them that have only their result still to give. */
  private readonly done = new Set<string>();
  private watched = 0;

  constructor(private readonly watcher: () => FileWatcher | undefined) {}

  async beforeTool(input: HookInput, owner: Omit<Writer, "cwd" | "file">): Promise<void> {
    const { tool_name: name, tool_use_id: id = "", tool_input, cwd } = input;
    const named = tool_input.file_path ?? tool_input.notebook_path;
    const file = EDITING_TOOLS.includes(name) && typeof named === "string" ? named : undefined;
    if (file || RUNS_PROGRAMS.test(name)) await this.begin(id, { ...owner, cwd, file });
  }

  /** Its span stays open until its result, since a hook of the user's may still be formatting what it wrote. */
  afterTool({ tool_use_id: id = "", tool_input: input }: HookInput): void {
    if (this.running.has(id) && !input.run_in_background) this.done.add(id);
  }

  /** The user may take minutes to approve a tool, and edit files meanwhile. */
  async whileDeciding<T extends { behavior: string }>(id = "", decide: () => Promise<T>): Promise<T> {
    const writer = this.running.get(id);
    this.running.delete(id);
    if (writer && this.watched === 1) {
      this.watched = 0;
      this.watcher()?.discard();
    }
    // claude holds back the results of one reply's tools until the last of them has ended.
    if ([...this.running.keys()].every((other) => this.done.has(other))) this.end();
    const decision = await decide();
    if (writer && decision.behavior === "allow") await this.begin(id, writer);
    return decision;
  }

  take(event: ClaudeEvent): void {
    if (this.watched === 0) return;
    if (event.type === "user") {
      for (const { id, state } of outcomesIn(event.message?.content ?? []))
        if (state !== "background") this.running.delete(id);
    } else if (event.type === "system" && event.subtype === "task_notification") {
      this.running.delete(event.tool_use_id ?? "");
    }
    // What a background command changes after the turn cannot be told from what the user does.
    if (event.type === "result" || this.running.size === 0) this.end();
  }

  end(): void {
    if (this.watched > 0) this.watcher()?.finish();
    this.running.clear();
    this.done.clear();
    this.watched = 0;
  }

  private async begin(id: string, writer: Writer): Promise<void> {
    this.running.set(id, writer);
    this.watched++;
    await this.watcher()?.watch(writer);
  }
}
