import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { Batches } from "../../../src/ask/follow/batches.ts";

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function waitingOn(batches) {
  const waiter = { batch: undefined };
  void batches.next().then((batch) => (waiter.batch = batch));
  return waiter;
}

test("a batch is due after 2 s of quiet, and silence or blank lines make none", async () => {
  const batches = new Batches();
  const waiter = waitingOn(batches);
  batches.add("\n \r\n");
  await vi.advanceTimersByTimeAsync(60_000);
  batches.add("a\r\n");
  await vi.advanceTimersByTimeAsync(1500);
  batches.add("b\n");
  await vi.advanceTimersByTimeAsync(1990);
  expect(waiter.batch).toBeUndefined();
  await vi.advanceTimersByTimeAsync(20);
  expect(waiter.batch).toEqual({ lines: ["a", "b"], skipped: 0 });
});

test("a stream that is never quiet is asked about after 5 s, and a large one at once", async () => {
  const batches = new Batches();
  const steady = waitingOn(batches);
  for (let second = 0; second < 5; second++) {
    expect(steady.batch).toBeUndefined();
    batches.add("line\n");
    await vi.advanceTimersByTimeAsync(1001);
  }
  expect(steady.batch.lines).toHaveLength(5);
  const large = waitingOn(batches);
  batches.add("line\n".repeat(12_000));
  await vi.advanceTimersByTimeAsync(0);
  expect(large.batch.lines).toHaveLength(12_000);
});

test("what outruns the reader is dropped from the old end, and every line is given or counted", async () => {
  const batches = new Batches();
  for (let line = 0; line < 100_000; line += 1000)
    batches.add(Array.from({ length: 1000 }, (_, index) => `line ${line + index}\n`).join(""));
  batches.add(`${"x".repeat(1_000_000)}end\n`);
  batches.end();
  const all = [];
  for (let batch; (batch = await batches.next());) all.push(batch);
  const given = all.flatMap(({ lines }) => lines);
  expect(all.map(({ skipped }) => skipped)).toEqual([100_001 - given.length, 0, 0, 0]);
  expect(given[0]).toBe(`line ${all[0].skipped}`);
  expect(given.at(-1)).toMatch(/^x+\n\[… \d+ bytes left out …\]\nx+end$/);
});
