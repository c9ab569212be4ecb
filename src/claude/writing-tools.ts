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
  private watched = 0;

  constructor(private readonly watcher: () => FileWatcher | undefined) {}

  async beforeTool(input: HookInput, question: string | undefined, launch: Launch): Promise<void> {
    const { tool_name: name, tool_use_id: id = "", tool_input, cwd } = input;
    const named = tool_input.file_path ?? tool_input.notebook_path;
    const file = EDITING_TOOLS.includes(name) && typeof named === "string" ? named : undefined;
    if (question && (file || RUNS_PROGRAMS.test(name))) await this.begin(id, { question, launch, cwd, file });
  }

  /** The user may take minutes to approve a tool, and edit files meanwhile. */
  async whileDeciding<T extends { behavior: string }>(id = "", decide: () => Promise<T>): Promise<T> {
    const writer = this.watched === 1 ? this.running.get(id) : undefined;
    if (!writer) return decide();
    this.running.clear();
    this.watched = 0;
    this.watcher()?.discard();
    const decision = await decide();
    if (decision.behavior === "allow") await this.begin(id, writer);
    return decision;
  }

  take(event: ClaudeEvent): void {
    if (this.running.size === 0) return;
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
    this.watched = 0;
  }

  private async begin(id: string, writer: Writer): Promise<void> {
    this.running.set(id, writer);
    this.watched++;
    await this.watcher()?.watch(writer);
  }
}
