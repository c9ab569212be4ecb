/** Settles like `work`, or rejects with the signal's reason as soon as it aborts. The work itself goes on. */
export function unlessAborted<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const forget = onAbort(signal, () => reject(signal.reason as Error));
    work.then(resolve, reject).finally(forget);
  });
}

/** Also fires for a signal that has already aborted. Returns the way to stop listening. */
export function onAbort(signal: AbortSignal, listener: () => void): () => void {
  if (signal.aborted) listener();
  else signal.addEventListener("abort", listener, { once: true });
  return () => signal.removeEventListener("abort", listener);
}

const STEP_MS = 500;
const ASLEEP_MS = 1000;

/**
 * A timer that counts only the time for which the system is awake. On macOS Node's timers count sleep too, and would
 * all fire on waking. So this one goes in short steps, and leaves out a step that ended far too late.
 */
export class AwakeTimer {
  private due = 0;
  private timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly ms: number,
    private readonly fire: () => void,
  ) {
    this.refresh();
  }

  /** Counts from now, also after it has fired. */
  refresh(): void {
    this.due = performance.now() + this.ms;
    if (!this.timer) this.step();
  }

  cancel(): void {
    this.timer = void clearTimeout(this.timer);
  }

  private step(): void {
    const began = performance.now();
    const length = Math.min(this.due - began, STEP_MS);
    this.timer = setTimeout(() => {
      const now = performance.now();
      if (now - began > length + ASLEEP_MS) this.due = Math.min(this.due + now - began, now + this.ms);
      this.timer = undefined;
      if (now < this.due) this.step();
      else this.fire();
    }, Math.ceil(length));
  }
}

/** Time for which the system sleeps does not count. */
export function settlesWithin(work: Promise<unknown>, ms: number): Promise<boolean> {
  return new Promise((resolve) => {
    const timer = new AwakeTimer(ms, () => resolve(false));
    const settled = (): void => {
      timer.cancel();
      resolve(true);
    };
    work.then(settled, settled);
  });
}

/** node:timers/promises would cost the client a module to load. */
export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

const LONGEST_TIMER_MS = 2 ** 31 - 1;

/** A timer that keeps no process alive, and that takes any length of time. */
export function timerFor(ms: number, then: () => void): NodeJS.Timeout {
  return setTimeout(then, Math.min(ms, LONGEST_TIMER_MS)).unref();
}

export interface Deferred<T> {
  promise: Promise<T>;
  resolve: (value: T) => void;
}

export function deferred<T = void>(): Deferred<T> {
  let resolve!: (value: T) => void;
  const promise = new Promise<T>((settle) => (resolve = settle));
  return { promise, resolve };
}

/** Runs tasks one at a time, in the order in which they were added. */
export class Queue {
  length = 0;
  private tail: Promise<unknown> = Promise.resolve();

  add<T>(task: () => Promise<T>): Promise<T> {
    this.length++;
    const result = this.tail.then(task).finally(() => this.length--);
    this.tail = result.catch(() => {});
    return result;
  }
}

export const NEVER = new AbortController().signal;
