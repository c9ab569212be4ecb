import { setTimeout as sleep } from "node:timers/promises";
import { type Deferred, deferred } from "../system/waiting.ts";
import type { ToolCall } from "./engines/engine.ts";
import type { ClaudeEvent, ResultEvent, SystemEvent, Usage } from "./events.ts";

// How long after a task's end the turn that reports it may take to begin.
const REPORT_DELAY_MS = 300;
/** If no such turn has begun by then, claude has heard of the task within another, or has nothing to say. */
const REPORT_OVERDUE_MS = 2000;

/** What claude said in a turn that it began by itself. */
export interface TaskReport {
  text: string;
  failed: boolean;
  cost: number;
  usage: Usage;
}

export interface TaskEnd {
  /** Such as "completed", "failed" or "stopped". */
  status: string;
  report?: TaskReport;
  /** The tools that needed an approval while nobody could be asked. */
  denied?: Pick<ToolCall, "name" | "input">[];
}

/** A command or a subagent that claude runs in the background. */
export interface BackgroundTask {
  title: string;
  ended: Promise<TaskEnd>;
  stop(): Promise<void>;
}

interface Host {
  started(task: BackgroundTask): void;
  stop(id: string): Promise<unknown>;
}

/** What claude does without being asked: background tasks, and the turns that it starts when one ends. */
export class BackgroundWork {
  ownTurn = false;
  private tasks = new Set<string>();
  private reportOwed = false;
  private lastEventAt = 0;
  private readonly titles = new Map<string, string>();
  /** The host knows of these. One with a status has ended, and waits for its report. */
  private readonly followed = new Map<string, { end: Deferred<TaskEnd>; status?: string }>();
  private readonly denied: NonNullable<TaskEnd["denied"]> = [];
  private overdue: NodeJS.Timeout | undefined;

  constructor(private readonly host: Host) {}

  get busy(): boolean {
    return this.ownTurn || this.tasks.size > 0;
  }

  take(event: ClaudeEvent, duringQuestion: boolean): void {
    if (event.type === "result") this.ownTurn = false;
    else if (event.type !== "system") return;
    else if (event.subtype === "init" && !duringQuestion) {
      this.ownTurn = true;
      this.reportOwed = false;
    } else if (event.subtype === "background_tasks_changed" && event.tasks) {
      this.tasks = new Set(event.tasks.filter((task) => !task.ambient).map((task) => task.task_id));
    } else if (event.task_id) this.takeTask(event.task_id, event);
    this.lastEventAt = performance.now();
    if (this.followed.size === 0) return;
    clearTimeout(this.overdue);
    if (!this.ownTurn && (!duringQuestion || event.type === "result"))
      this.overdue = setTimeout(() => this.endFinished(), REPORT_OVERDUE_MS).unref();
  }

  /** For a result that answers no question. */
  takeReport({ result: text = "", is_error: failed = false }: ResultEvent, cost: number, usage: Usage): void {
    const report = { text, failed, cost, usage };
    if (this.endFinished(report) || !text) return;
    const ended = Promise.resolve({ status: "completed", report, denied: this.denied.splice(0) });
    this.host.started({ title: "claude's report", ended, stop: () => Promise.resolve() });
  }

  noteDenial({ name, input }: ToolCall): void {
    this.denied.push({ name, input });
  }

  /** The tasks have ended with their claude. */
  end(): void {
    for (const task of this.followed.values()) task.status ??= "stopped";
    this.endFinished();
  }

  /** claude would merge a question into a turn that it has begun by itself, so one is sent only between turns. */
  async settled(giveUp: () => boolean): Promise<void> {
    const reportMayBegin = (): boolean => this.reportOwed && performance.now() - this.lastEventAt < REPORT_DELAY_MS;
    while ((this.ownTurn || reportMayBegin()) && !giveUp()) await sleep(10);
    this.reportOwed = false;
  }

  private takeTask(id: string, event: SystemEvent): void {
    const { subtype, task_type: type, description = "", is_backgrounded: isBackground, ambient, status } = event;
    if (subtype === "task_started") {
      this.tasks.add(id);
      if (!ambient) this.titles.set(id, `${type === "local_bash" ? "Bash" : "Agent"} ${description}`);
    }
    const title = this.titles.get(id);
    if (title && (isBackground || event.patch?.is_backgrounded) && !this.followed.has(id)) {
      const end = deferred<TaskEnd>();
      this.followed.set(id, { end });
      this.host.started({ title, ended: end.promise, stop: () => this.stop(id) });
    }
    if (subtype !== "task_notification") return;
    this.tasks.delete(id);
    this.titles.delete(id);
    this.reportOwed = true;
    const task = this.followed.get(id);
    if (task) task.status = status ?? "completed";
  }

  private async stop(id: string): Promise<void> {
    const task = this.followed.get(id);
    if (!task) return;
    if (!task.status) await this.host.stop(id);
    this.followed.delete(id);
    task.end.resolve({ status: task.status ?? "stopped" });
  }

  /** One turn may report on several tasks, and its words go with the first. Returns whether there was any. */
  private endFinished(report?: TaskReport): boolean {
    const finished = [...this.followed].filter(([, { status }]) => status);
    for (const [index, [id, { end, status = "" }]] of finished.entries()) {
      this.followed.delete(id);
      end.resolve({ status, report: index === 0 ? report : undefined, denied: this.denied.splice(0) });
    }
    return finished.length > 0;
  }
}
