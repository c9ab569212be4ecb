import fc from "fast-check";
import { expect, test } from "vitest";
import { mapInOrder } from "../../../src/ask/each/order.ts";
import { deferred, NEVER } from "../../../src/system/waiting.ts";
import { SEEDED } from "../../support/arbitraries.mjs";

async function* numbers(count) {
  for (let index = 0; index < count; index++) yield String(index);
}

test("results come in input order, on no more workers than allowed, however the work is scheduled", async () => {
  await fc.assert(
    fc.asyncProperty(fc.scheduler(), fc.nat(60), fc.integer({ min: 1, max: 8 }), async (scheduler, count, workers) => {
      const emitted = [];
      let running = 0;
      let most = 0;
      const work = async (item) => {
        most = Math.max(most, ++running);
        await scheduler.schedule(Promise.resolve());
        running--;
        return Number(item);
      };
      const setup = { workers, signal: NEVER, progress: { read: 0 } };
      await scheduler.waitFor(
        mapInOrder(numbers(count), setup, work, async (_item, result) => void emitted.push(result)),
      );
      expect(emitted).toEqual([...Array(count).keys()]);
      expect(most).toBeLessThanOrEqual(workers);
    }),
    SEEDED,
  );
});

test("endless input is read only a bounded way past an item that is stuck", async () => {
  const stuck = deferred();
  const interrupt = new AbortController();
  const progress = { read: 0 };
  const work = async (item) => item === "0" && stuck.promise;
  const run = mapInOrder(numbers(Infinity), { workers: 4, signal: interrupt.signal, progress }, work, async () => {});
  // All of it runs on promises, so it has come to rest by the next turn of the event loop.
  await new Promise(setImmediate);
  expect(progress.read).toBe(4 * 16 + 100_000);
  interrupt.abort(new Error("stop"));
  stuck.resolve();
  await expect(run).rejects.toThrow("stop");
});
