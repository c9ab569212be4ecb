import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { historyOf, isRunning, runningClaudes, script, untilGone } from "../support/lifecycle.ts";
import { waitUntil } from "../support/sandbox.mjs";
import { lastClaude } from "../support/scene.ts";
import { openShell, tool } from "../support/shell.ts";

const BRIEF = { env: { CC_SHELL_IDLE_MINUTES: "0.002" } };

test("an idle claude is stopped, and the next question resumes the conversation", { tags: ["real"] }, async () => {
  const shell = await openShell(BRIEF);
  expect(await shell.ask("one")).toMatchObject({ stdout: "echo: one\n", stderr: "" });
  await untilGone(lastClaude(shell).pid);
  await waitUntil(async () => (await shell.json("/status")).claude_pid === null);
  expect(await shell.ask("%history")).toMatchObject({ stdout: '["one","%history"]\n', stderr: "" });
});

test("a claude that cc_open started is stopped too", async () => {
  const code = 'cc_open; await_exit "$(cut -f 1 ../starts.tsv)"; ask -n %history';
  expect(await script(await openShell(BRIEF), code)).toMatchObject({ lines: ['["%history"]'], stderr: "" });
});

test("the idle stop does not cut a turn that outlasts it", async () => {
  const shell = await openShell(BRIEF);
  await shell.answer("one");
  expect(await shell.answer("%words 5 100")).toBe("w0 w1 w2 w3 w4 ");
});

test("the idle stop waits for a background task, and comes after it", { tags: ["real"] }, async () => {
  const shell = await openShell(BRIEF);
  await shell.answer("--allow", "Bash", tool("Bash", { command: "sleep 2; touch finished", run_in_background: true }));
  await untilGone(lastClaude(shell).pid);
  expect(readdirSync(shell.cwd)).toEqual(["finished"]);
  expect(await shell.answer("two")).toBe("echo: two");
});

test("0 never stops claude, and nor does a time too long for a timer", async () => {
  const shell = await openShell();
  for (const minutes of ["0", "99999999"]) {
    shell.variables.CC_SHELL_IDLE_MINUTES = minutes;
    expect(await shell.answer("one")).toBe("echo: one");
    await shell.answer("--once", "%words 3 100");
    expect(isRunning(shell.sandbox.claudeStarts()[0].pid)).toBe(true);
  }
});

test("the idle stop ends the claudes of side questions and chats", async () => {
  const shell = await openShell(BRIEF);
  await shell.answer("--once", "a");
  await shell.answer("--lean", "b");
  await shell.answer("--chat", "c", "d");
  await waitUntil(() => runningClaudes(shell).length === 0);
  expect(await historyOf(shell, "--chat", "c")).toEqual(["d", "%history"]);
});
