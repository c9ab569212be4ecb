import { deferred, Queue } from "../../system/waiting.ts";

export interface MapSetup {
  workers: number;
  signal: AbortSignal;
  progress: { read: number };
}

/** How far the input may run ahead of the output. It bounds memory behind a slow item or a slow reader. */
const ITEMS_AHEAD = 100_000;
const CHARACTERS_AHEAD = 4_000_000;
const ANSWERS_AHEAD_PER_WORKER = 16;

/**
 * Runs `work` on up to `workers` items at once, and `emit`s the results in input order. When the signal aborts or
 * the input fails, what has been started is still emitted before this rejects.
 */
export async function mapInOrder<T>(
  items: AsyncIterable<string>,
  { workers, signal, progress }: MapSetup,
  work: (item: string) => Promise<T>,
  emit: (item: string, result: T, position: number) => Promise<void>,
): Promise<void> {
  const waiting: string[] = [];
  const output = new Queue();
  let waitingCharacters = 0;
  let running = 0;
  let started = 0;
  let change = deferred();

  function advance(): void {
    while (!signal.aborted && running < workers && output.length < workers * ANSWERS_AHEAD_PER_WORKER) {
      const item = waiting.shift();
      if (item === undefined) break;
      waitingCharacters -= item.length;
      running++;
      const position = ++started;
      const result = work(item).finally(() => (running--, advance()));
      result.catch(() => {});
      output.add(async () => emit(item, await result, position)).then(advance, advance);
    }
    change.resolve();
    change = deferred();
  }

  try {
    for await (const item of items) {
      waiting.push(item);
      waitingCharacters += item.length;
      progress.read++;
      advance();
      while (!signal.aborted && (waiting.length >= ITEMS_AHEAD || waitingCharacters > CHARACTERS_AHEAD))
        await change.promise;
      signal.throwIfAborted();
    }
  } finally {
    while (output.length > 0) await change.promise;
  }
  signal.throwIfAborted();
}
