import { anticipate } from "../ask/ahead/anticipate.ts";
import { LATELY_MS } from "../ask/ahead/lately.ts";
import { prewarm } from "../ask/ahead/prewarm.ts";
import type { ShellSession } from "../ask/session/shell-session.ts";
import type { Request } from "../protocol/request.ts";
import { loadMarkdown } from "../render/answer.ts";
import { TIMERS } from "../system/timers.ts";
import { sleep } from "../system/waiting.ts";

/** How long a shell must stay in a directory before CC_SHELL_PREWARM=start follows it there. */
const SETTLE_MS = 700;

/** Decides when an interactive shell's claudes are started ahead: only while it rests. */
export class Warming {
  private readonly session: ShellSession;
  private timer: NodeJS.Timeout | undefined;
  private planned: AbortController | undefined;

  constructor(session: ShellSession) {
    this.session = session;
  }

  hinted(request: Request): void {
    if (request.op === "ahead") this.anticipate(request);
    else if (request.op === "report") this.served(request);
    else this.plan(request.op === "settle" ? SETTLE_MS : 0, () => prewarm(this.session, request));
  }

  /** After any request. */
  served(request: Request): void {
    const isAuto = (request.variables.CC_SHELL_PREWARM || "auto") === "auto";
    if (isAuto && Date.now() - (this.session.answeredAt ?? 0) < LATELY_MS) this.anticipate(request);
  }

  pause(): void {
    clearTimeout(this.timer);
    this.planned?.abort();
    this.planned = undefined;
  }

  private anticipate(request: Request): void {
    this.plan(TIMERS.ahead, (signal) => anticipate(this.session, request, signal));
  }

  private plan(delayMs: number, work: (signal: AbortSignal) => Promise<void>): void {
    this.pause();
    const { signal } = (this.planned = new AbortController());
    // Nobody waits for it, so whatever is wrong is left for the question to report.
    this.timer = setTimeout(() => void Promise.allSettled([work(signal), sleep(0).then(loadForQuestions)]), delayMs);
  }
}

/** What the first question and the first Alt+E would otherwise wait for. */
async function loadForQuestions(): Promise<void> {
  await Promise.all([loadMarkdown(), import("../ask/question/proposal.ts")]);
}
