import { readdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { lock } from "../../src/system/lock.ts";
import { deferred, NEVER } from "../../src/system/waiting.ts";
import { scratch } from "../support/scratch.mjs";

test("a second taker waits until the first lets go", async () => {
  const path = join(scratch(), "lock");
  const release = await lock(path, NEVER);
  const waiting = deferred();
  const order = [];
  const second = lock(path, NEVER, waiting.resolve).then(() => order.push("taken"));
  await waiting.promise;
  order.push("released");
  release();
  await second;
  expect(order).toEqual(["released", "taken"]);
});

test("a lock whose holder died is taken over, also when its pid is in use again", async () => {
  const root = scratch();
  for (const name of ["lock", "lock.break"]) symlinkSync(`${process.pid} an earlier boot`, join(root, name));
  (await lock(join(root, "lock"), NEVER))();
  expect(readdirSync(root)).toEqual([]);
});

test("a wait can be interrupted", async () => {
  const path = join(scratch(), "lock");
  await lock(path, NEVER);
  const interrupt = new AbortController();
  await expect(lock(path, interrupt.signal, () => interrupt.abort(new Error("stop")))).rejects.toThrow("stop");
});
