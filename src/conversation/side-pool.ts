import type { Launch } from "../claude/launch.ts";
import type { TurnResult } from "../claude/turn.ts";
import type { Question } from "./claude-slot.ts";
import { SideWorker } from "./side-worker.ts";
import type { Supply } from "./supply/supply.ts";

/** One for plain side questions and one for lean ones are worth keeping; more only when they run at once. */
const WORTH_KEEPING = 2;

/** Up to `size` side workers. Questions beyond that wait their turn. */
export class SidePool {
  private readonly all = new Set<SideWorker>();
  /** The least recently used first. */
  private readonly free: SideWorker[] = [];
  private readonly waiters: ((worker: SideWorker) => void)[] = [];
  private closed = false;

  /** `lender` lends a worker that fits, and gets it back when this pool closes. */
  constructor(
    private readonly size: number,
    private readonly supply: Supply,
    private readonly lender?: SidePool,
  ) {}

  async ask(question: Question): Promise<TurnResult> {
    let worker = this.take(question.launch);
    if (!worker) question.listener.waiting("for an earlier side question");
    worker ??= await new Promise<SideWorker>((resolve) => this.waiters.push(resolve));
    try {
      question.signal.throwIfAborted();
      return await worker.ask(question);
    } finally {
      this.putBack(worker);
    }
  }

  isWarmFor(launch: Launch): boolean {
    return [...this.all].some((worker) => worker.fits(launch));
  }

  async stopIdleClaudes(): Promise<void> {
    await Promise.all(this.free.map((worker) => worker.stopClaude()));
  }

  async close(): Promise<void> {
    this.closed = true;
    for (const worker of this.free.splice(0)) if (this.lender?.adopt(worker)) this.all.delete(worker);
    await Promise.all([...this.all].map((worker) => worker.close()));
  }

  private take(launch: Launch): SideWorker | undefined {
    const suited = this.takeSuited(launch);
    if (suited) return suited;
    const full = this.all.size >= this.size;
    if (full || this.free.length >= WORTH_KEEPING) return this.free.shift();
    const added = this.lender?.lend(launch) ?? new SideWorker(this.supply);
    this.all.add(added);
    return added;
  }

  private takeSuited(launch: Launch): SideWorker | undefined {
    const index = this.free.findIndex((worker) => worker.fits(launch));
    return index < 0 ? undefined : this.free.splice(index, 1)[0];
  }

  private putBack(worker: SideWorker): void {
    const waiter = this.waiters.shift();
    if (waiter) waiter(worker);
    else this.free.push(worker);
  }

  private lend(launch: Launch): SideWorker | undefined {
    const worker = this.takeSuited(launch);
    if (worker) this.all.delete(worker);
    return worker;
  }

  private adopt(worker: SideWorker): boolean {
    if (this.closed || this.all.size >= this.size || this.free.length >= WORTH_KEEPING) return false;
    this.all.add(worker);
    this.putBack(worker);
    return true;
  }
}
