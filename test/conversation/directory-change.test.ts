import { mkdirSync, readdirSync, renameSync } from "node:fs";
import { expect, test } from "vitest";
import { script } from "../support/lifecycle.ts";
import { openShell, sees, tool } from "../support/shell.ts";

test("the conversation follows several changes of directory, back and forth", { tags: ["real"] }, async () => {
  const shell = await openShell();
  for (const [question, next] of Object.entries({ one: "a", two: "../b", three: "../a", four: "..", five: "b" })) {
    expect(await shell.ask(question)).toMatchObject({ status: 0, stderr: "" });
    shell.cd(next);
  }
  expect(await shell.ask("%history")).toMatchObject({
    stdout: '["one","two","three","four","five","%history"]\n',
    stderr: "",
  });
  expect(await shell.json("/status")).toMatchObject({ turns: 6 });
  expect(shell.sandbox.claudeStarts()).toHaveLength(6);
  expect(shell.sandbox.claudeStarts()[5].argv.join(" ")).toContain("--resume");
});

test(
  "tools run in the new directory, whatever its name, and the conversation keeps its id",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    await shell.answer("one");
    const { conversation_id } = await shell.json("/status");
    expect(conversation_id).toMatch(/^[0-9a-f-]{36}$/);
    shell.cd("it's $(a) é dir");
    await shell.answer("--allow", "Bash", tool("Bash", { command: "touch made" }));
    expect(readdirSync(shell.cwd)).toContain("made");
    expect(await shell.json("/status")).toMatchObject({ conversation_id });
  },
);

test("a directory that was made again under the same name gets a new claude", async () => {
  const shell = await openShell();
  shell.cd("a");
  await shell.answer("--allow", "Bash", "one");
  renameSync(shell.cwd, `${shell.cwd}-old`);
  mkdirSync(shell.cwd);
  await shell.answer("--allow", "Bash", tool("Bash", { command: "touch made" }));
  expect(readdirSync(shell.cwd)).toEqual(["made"]);
});

test("a cd after cc_open, before any turn, just starts there", { tags: ["real"] }, async () => {
  const result = await script(await openShell(), "mkdir a; cc_open; cd a; ask -n %history");
  expect(result).toMatchObject({ lines: ['["%history"]'], stderr: "" });
});

test("answers that followed a retry are still there after a cd", { tags: ["real"] }, async () => {
  const shell = await openShell();
  expect(await shell.answer("%status 529 1")).toBe("recovered");
  expect(await shell.answer("%drop first")).toBe("alpha beta gamma");
  expect(await shell.answer("three")).toBe("echo: three");
  shell.cd("..");
  expect(await shell.answer(sees("recovered"))).toBe("true");
  expect(await shell.answer(sees("alpha beta gamma"))).toBe("true");
});

test("a directory whose name is not UTF-8 gets a message that says so", async () => {
  const shell = await openShell();
  // As the name's bytes arrive from a shell.
  const { status, stderr } = await shell.ask("one", { cwd: Buffer.from(`${shell.cwd}/café`, "latin1").toString() });
  expect([status, stderr]).toEqual([2, expect.stringMatching(/not valid UTF-8.*rename it/)]);
});
