import type { TurnResult } from "../claude/turn.ts";
import type { Question } from "./claude-slot.ts";
import { SideWorker } from "./side-worker.ts";

/** Up to `size` side workers. Questions beyond that wait their turn. */
export class SidePool {
  private readonly size: number;
  private readonly all: SideWorker[] = [];
  /** The least recently used first. */
  private readonly free: SideWorker[] = [];
  private readonly waiters: ((worker: SideWorker) => void)[] = [];

  constructor(size: number) {
    this.size = size;
  }

  async ask(question: Question): Promise<TurnResult> {
    const worker = await this.take(question);
    try {
      question.signal.throwIfAborted();
      return await worker.ask(question);
    } finally {
      const waiter = this.waiters.shift();
      if (waiter) waiter(worker);
      else this.free.push(worker);
    }
  }

  async rest(): Promise<void> {
    await Promise.all(this.free.map((worker) => worker.rest()));
  }

  async close(): Promise<void> {
    await Promise.all(this.all.map((worker) => worker.close()));
  }

  private take({ launch, listener }: Question): SideWorker | Promise<SideWorker> {
    const suited = this.free.findIndex((worker) => worker.suits(launch));
    // One for plain side questions and one for lean ones are worth keeping; more only when they run at once.
    const reusable = this.free.length >= 2 || this.all.length === this.size ? 0 : -1;
    const index = suited >= 0 ? suited : reusable;
    const [worker] = index >= 0 ? this.free.splice(index, 1) : [];
    if (worker) return worker;
    if (this.all.length < this.size) {
      const added = new SideWorker();
      this.all.push(added);
      return added;
    }
    listener.waiting("for an earlier side question");
    return new Promise((resolve) => this.waiters.push(resolve));
  }
}
