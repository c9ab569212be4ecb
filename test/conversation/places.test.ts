import { expect, test } from "vitest";
import { historyOf, isRunning, runningClaudes } from "../support/lifecycle.ts";
import { gateIn, startCount } from "../support/scene.ts";
import { openShell, setTimers } from "../support/shell.ts";

test("of the claudes that five tabs start at once, three stay, and every tab can still ask", async () => {
  const first = await openShell();
  const tabs = [first, ...[1, 2, 3, 4].map(() => first.anotherShell())];
  await Promise.all(tabs.map((tab) => tab.rest()));
  expect(
    runningClaudes(first)
      .map(({ pid }) => pid)
      .sort(),
  ).toEqual(first.unasked().sort());
  expect(first.unasked()).toHaveLength(3);
  expect(await Promise.all(tabs.map((tab) => historyOf(tab)))).toEqual(tabs.map(() => ["%history"]));
});

test("a claude that was started by typing counts, until it is asked", async () => {
  const first = await openShell();
  const gate = gateIn(first);
  await first.type();
  expect(first.unasked()).toHaveLength(1);
  const asking = first.answer(gate.wait);
  await gate.reached();
  for (let tabs = 0; tabs < 4; tabs++) await first.anotherShell().type();
  expect(runningClaudes(first)).toHaveLength(4);
  gate.open();
  expect(await asking).toBe("released");
});

test("a guess displaces only what is old, and the likely one displaces a guess first", async () => {
  const first = await openShell();
  const [second, third] = [first.anotherShell(), first.anotherShell()];
  await second.rest();
  const [likely] = first.unasked();
  await first.answer("one");
  await first.rest();
  expect(startCount(first)).toBe(4);
  await third.rest();
  expect([startCount(first), isRunning(likely)]).toEqual([5, true]);
  setTimers({ placeKept: 0 });
  await first.rest();
  expect(startCount(first)).toBeGreaterThan(5);
  expect(first.unasked()).toHaveLength(3);
});
