import { expect, test } from "vitest";
import { uncachedBytes } from "../../bench/uncached.mjs";
import { openShell, sees } from "../support/shell.ts";

const LONG = "A long text. ".repeat(10_000);

test("a request is uncached from its first block that no earlier one began with", () => {
  const request = (system, ...said) => ({
    model: "m",
    system: [{ text: system }],
    messages: said.map((content) => ({ role: "user", content })),
  });
  const [first, grown, changed] = uncachedBytes([request("a", LONG), request("a", LONG, "b"), request("c", LONG)]);
  expect(first).toBeGreaterThan(LONG.length);
  expect(grown).toBe('{"role":"user","type":"text","text":"b"}'.length);
  expect(changed).toBeGreaterThan(LONG.length);
});

test.for([[[]], [["--chat", "x"]]])("a cd keeps the prompt cache of %j", { tags: ["real-only"] }, async ([options]) => {
  const shell = await openShell();
  await shell.answer(...options, "%say 1", { stdin: LONG });
  shell.cd("there");
  await shell.answer(...options, "two");
  expect(uncachedBytes(shell.sandbox.apiRequests()).at(-1)).toBeLessThan(LONG.length / 10);
});

test("--system reaches a chat that has begun, for that question alone", { tags: ["real"] }, async () => {
  const shell = await openShell();
  await shell.answer("--chat", "x", "--system", "first rule", "one");
  expect(await shell.answer("--chat", "x", "--system", "second rule", sees("second rule"))).toBe("true");
  expect(await shell.answer("--chat", "x", sees("second rule"))).toBe("false");
  expect(await shell.answer("--chat", "x", sees("first rule"))).toBe("true");
});
