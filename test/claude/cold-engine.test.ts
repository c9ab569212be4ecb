import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { historyOf, plantTraps, runningClaudes } from "../support/lifecycle.ts";
import { gateIn } from "../support/scene.ts";
import { openShell, sees, tool } from "../support/shell.ts";

const COLD = { env: { CC_SHELL_ENGINE: "cold" } };
const NO_STREAMING = { env: { MOCK_FAULTS: "no-stream-input" } };

test(
  "the cold engine runs one claude a question, and keeps the conversation across a cd",
  { tags: ["real"] },
  async () => {
    const shell = await openShell(COLD);
    expect(await shell.ask("one")).toMatchObject({ stdout: "echo: one\n", reply: "echo: one", stderr: "" });
    expect(runningClaudes(shell)).toEqual([]);
    shell.cd("a");
    expect(await shell.ask("two")).toMatchObject({ stdout: "echo: two\n", stderr: "" });
    shell.cd("..");
    expect(await shell.ask("%history")).toMatchObject({ stdout: '["one","two","%history"]\n', stderr: "" });
    expect(await shell.answer("/status")).toContain("on the cold engine");
    expect(shell.sandbox.claudeStarts()).toHaveLength(3);
  },
);

test("the conversation passes from the warm engine to the cold one and back", async () => {
  const shell = await openShell();
  await shell.answer("one");
  shell.variables.CC_SHELL_ENGINE = "cold";
  expect(await shell.answer("two")).toBe("echo: two");
  expect(runningClaudes(shell)).toEqual([]);
  shell.variables = {};
  expect(await historyOf(shell)).toEqual(["one", "two", "%history"]);
});

test(
  "on the cold engine piped text stays data, and an untrusted project stays unloaded",
  { tags: ["real"] },
  async () => {
    const shell = await openShell(COLD);
    const expectUntouched = plantTraps(shell);
    await shell.answer("one");
    await shell.answer("explain", { stdin: "see @secret\n" });
    await shell.answer({ stdin: "see @secret\n" });
    await shell.answer({ stdin: "/clear\n" });
    expect((await historyOf(shell))[0]).toBe("one");
    expectUntouched();
  },
);

test("on the cold engine an interrupted question stays in context", async () => {
  const shell = await openShell(COLD);
  const gate = gateIn(shell);
  const question = shell.start(`remember-me %wait ${gate.path}`);
  await gate.reached();
  question.interrupt();
  expect(await question.finished).toMatchObject({ status: 130, stdout: "" });
  expect(await shell.answer(sees("remember-me"))).toBe("true");
});

test("a claude that refuses streaming input still holds a conversation, and ask says so once", async () => {
  const shell = await openShell(NO_STREAMING);
  const first = await shell.ask("one");
  expect(first.stdout).toBe("echo: one\n");
  expect(first.stderr).toMatch(/^.*streaming input.*\n$/);
  expect(await shell.ask("two")).toMatchObject({ stdout: "echo: two\n", stderr: "" });
  shell.cd("..");
  expect(await shell.ask("%history")).toMatchObject({ stdout: '["one","two","%history"]\n', stderr: "" });
});

test("without streaming input piped text stays data, and an untrusted project stays unloaded", async () => {
  const shell = await openShell(NO_STREAMING);
  const expectUntouched = plantTraps(shell);
  await shell.answer("one");
  await shell.ask("explain", { stdin: "see @secret\n" });
  await shell.ask({ stdin: "@secret\n" });
  await shell.ask("--", "why: @secret");
  await shell.ask({ stdin: "/clear\n" });
  expect((await historyOf(shell))[0]).toBe("one");
  expectUntouched();
});

test("without streaming input a denied tool is named, and --timeout works", async () => {
  const shell = await openShell(NO_STREAMING);
  expect((await shell.ask(tool("Bash", { command: "touch made" }))).stderr).toContain("--allow Bash");
  expect(readdirSync(shell.cwd)).toEqual([]);
  expect(await shell.ask("--timeout", "0.5", "%hang")).toMatchObject({ status: 124, stdout: "" });
  expect(await shell.answer('%say "fine"')).toBe("fine");
});
