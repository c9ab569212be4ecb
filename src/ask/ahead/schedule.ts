import type { Request } from "../../protocol/request.ts";
import { loadMarkdown } from "../../render/answer.ts";
import { TIMERS } from "../../system/timers.ts";
import { sleep } from "../../system/waiting.ts";
import type { ShellSession } from "../session/shell-session.ts";
import { LATELY_MS, startForRest, startForTyping } from "./start-ahead.ts";

/** How long a shell must stay in a directory before CC_SHELL_PREWARM=start follows it there. */
const SETTLE_MS = 700;

/** Decides when an interactive shell's claudes are started ahead, which is only between its requests. */
export class AheadSchedule {
  private timer: NodeJS.Timeout | undefined;
  private planned: AbortController | undefined;

  /** `preload` fetches code that a question would otherwise wait for. */
  constructor(
    private readonly session: ShellSession,
    private readonly preload: () => Promise<unknown>,
  ) {}

  /** After each request or hint of the shell's. */
  follow(request: Request): void {
    const { op, variables } = request;
    const isAuto = (variables.CC_SHELL_PREWARM || "auto") === "auto";
    const askedLately = Date.now() - (this.session.answeredAt ?? 0) < LATELY_MS;
    if (op === "prewarm") this.plan(0, startForTyping, request);
    else if (op === "settle") this.plan(SETTLE_MS, startForTyping, request);
    else if (op === "ahead" || (isAuto && askedLately)) this.plan(TIMERS.ahead, startForRest, request);
  }

  cancel(): void {
    clearTimeout(this.timer);
    this.planned?.abort();
  }

  private plan(delayMs: number, start: typeof startForRest, request: Request): void {
    this.cancel();
    const { signal } = (this.planned = new AbortController());
    // Nobody waits for it, so whatever is wrong is left for the question to report.
    const run = (): unknown =>
      Promise.allSettled([start(this.session, request, signal), sleep(0).then(loadMarkdown).then(this.preload)]);
    this.timer = setTimeout(run, delayMs);
  }
}
