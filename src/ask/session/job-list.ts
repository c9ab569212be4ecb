import { interruption } from "../../system/failure.ts";
import type { Options } from "../options/parse.ts";
import type { QuestionResult } from "./question-result.ts";

export interface Job {
  readonly number: number;
  readonly question: string;
  /** It is a command or a subagent of claude's, which may run for ever. */
  readonly isClaudes?: true;
  readonly options: Options;
  readonly cancellation: AbortController;
  /** Notices from while it ran, kept for when its answer is shown. */
  readonly notices: string[];
  readonly finished: Promise<QuestionResult>;
  result?: QuestionResult;
  /** Someone is in /wait for it, and will print it. */
  waiters: number;
  printed?: boolean;
  /** The shell has had its chance to call cc_on_answer. */
  announced?: boolean;
}

export const LONGEST_TITLE = 200;
const PRINTED_JOBS_KEPT = 100;

/** The background questions of one shell, and its claudes' background tasks. */
export class Jobs {
  readonly all = new Map<number, Job>();
  private lastNumber = 0;

  constructor(private readonly onFinished?: () => void) {}

  get anyUncollected(): boolean {
    return [...this.all.values()].some((job) => !job.printed);
  }

  add(started: Omit<Job, "number" | "waiters">): Job {
    const job: Job = { ...started, number: ++this.lastNumber, waiters: 0 };
    this.all.set(job.number, job);
    void job.finished.then((result) => {
      job.result = result;
      this.onFinished?.();
    });
    const printed = [...this.all.values()].filter((candidate) => candidate.printed);
    for (const old of printed.slice(0, -PRINTED_JOBS_KEPT)) this.all.delete(old.number);
    return job;
  }

  /** A script has no prompt to print at, so it hears only of what it has waited for. */
  nextToAnnounce(atPrompt: boolean): Job | undefined {
    return [...this.all.values()].find(
      (job) => job.result && !job.announced && (job.printed || (atPrompt && job.waiters === 0)),
    );
  }

  cancelAll(): void {
    for (const job of this.all.values()) job.cancellation.abort(interruption());
  }
}
