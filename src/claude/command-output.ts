import * as z from "zod/mini";
import type { ControlRequest } from "./engines/engine.ts";
import type { SystemEvent } from "./events.ts";

const LOOK_MS = 300;
const report = z.object({ output: z.string() });

/** Follows what a command in the foreground has printed so far. claude names its task only after some seconds. */
export class CommandOutput {
  private task: string | undefined;

  /** `tell` gets the last few KiB, and an empty text when the command has ended. */
  constructor(
    private readonly request: (request: ControlRequest) => Promise<object | undefined>,
    private readonly tell: (output: string) => void,
  ) {}

  take({ subtype, task_id: task, task_type: type, is_backgrounded: isBackground, patch }: SystemEvent): void {
    if (subtype === "task_started" && type === "local_bash" && isBackground === false && task) {
      this.task = task;
      void this.look(task);
    } else if (task === this.task && (subtype === "task_notification" || patch?.is_backgrounded)) this.stop();
  }

  stop(): void {
    if (this.task) this.tell("");
    this.task = undefined;
  }

  private async look(task: string): Promise<void> {
    const output = report.safeParse(await this.request({ subtype: "get_task_output", task_id: task })).data?.output;
    // A release that does not know the request is not asked again.
    if (task !== this.task || output === undefined) return;
    this.tell(output);
    setTimeout(() => task === this.task && void this.look(task), LOOK_MS).unref();
  }
}
