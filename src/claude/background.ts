import { setTimeout as sleep } from "node:timers/promises";
import type { ClaudeEvent } from "./events.ts";

// How long after a task's end the turn that reports it may take to begin.
const REPORT_DELAY_MS = 300;

/** What claude does without being asked: background tasks, and the turns that it starts when one ends. */
export class BackgroundWork {
  ownTurn = false;
  private tasks = new Set<string>();
  private reportOwed = false;
  private lastEventAt = 0;

  get busy(): boolean {
    return this.ownTurn || this.tasks.size > 0;
  }

  take(event: ClaudeEvent, duringQuestion: boolean): void {
    if (event.type === "result") this.ownTurn = false;
    else if (event.type !== "system") return;
    else if (event.subtype === "init" && !duringQuestion) {
      this.ownTurn = true;
      this.reportOwed = false;
    } else if (event.subtype === "task_started" && event.task_id) this.tasks.add(event.task_id);
    else if (event.subtype === "task_notification" && event.task_id) {
      this.tasks.delete(event.task_id);
      this.reportOwed = true;
    } else if (event.subtype === "background_tasks_changed" && event.tasks) {
      this.tasks = new Set(event.tasks.filter((task) => !task.ambient).map((task) => task.task_id));
    }
    this.lastEventAt = performance.now();
  }

  /** claude would merge a question into a turn that it has begun by itself, so one is sent only between turns. */
  async settled(giveUp: () => boolean): Promise<void> {
    const reportMayBegin = (): boolean => this.reportOwed && performance.now() - this.lastEventAt < REPORT_DELAY_MS;
    while ((this.ownTurn || reportMayBegin()) && !giveUp()) await sleep(10);
    this.reportOwed = false;
  }
}
