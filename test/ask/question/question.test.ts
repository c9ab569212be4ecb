import { expect, test } from "vitest";
import { openShell } from "../../support/shell.ts";

test("a follow-up question reaches the same claude", { tags: ["real"] }, async () => {
  const shell = await openShell();
  expect(await shell.ask("one")).toMatchObject({ status: 0, stdout: "echo: one\n", stderr: "", reply: "echo: one" });
  expect(await shell.answer("%history")).toBe('["one","%history"]');
  expect(shell.sandbox.claudeStarts()).toHaveLength(1);
});
