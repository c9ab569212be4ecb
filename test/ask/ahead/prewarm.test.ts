import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { historyOf, isRunning } from "../../support/lifecycle.ts";
import { hookOn, setClaudeSettings, startCount } from "../../support/scene.ts";
import { openShell } from "../../support/shell.ts";

test.each([[[]], [["--once"]], [["--lean"]], [["--chat", "new"]], [["--allow", "Edit"]], [["--system", "Be terse."]]])(
  "typing %j starts the claude that then answers, with no API call",
  async (options) => {
    const shell = await openShell();
    await shell.type(...options);
    expect([startCount(shell), shell.sandbox.apiRequests().length]).toEqual([1, 0]);
    expect(await shell.answer(...options, "one")).toBe("echo: one");
    expect([startCount(shell), shell.unasked()]).toEqual([1, []]);
  },
);

test("a name that was only typed leaves no chat, and ends no claude of another shell", async () => {
  const shell = await openShell();
  await shell.type("--chat", "typo");
  expect(existsSync(`${shell.env.HOME}/.local/state/cc-shell/chats/typo`)).toBe(false);

  const other = shell.anotherShell();
  await other.answer("--chat", "shared", "one");
  await shell.type("--chat", "shared");
  expect(isRunning((await other.json("--chat", "shared", "/status")).claude_pid)).toBe(true);
  await other.answer("--chat", "shared", "two");
  expect(await historyOf(shell, "--chat", "shared")).toEqual(["one", "two", "%history"]);
  expect(startCount(shell)).toBe(3);
});

test("typing -c starts the claude that the question then uses, and switches nothing", async () => {
  const earlier = await openShell();
  await earlier.answer("one");
  await earlier.close();
  const shell = earlier.anotherShell();
  await shell.type("-c");
  expect(await shell.json("/status")).toMatchObject({ conversation_id: null });
  const started = shell.sandbox.claudeStarts().length;
  expect(await shell.answer("-c", "%history")).toBe('["one","%history"]');
  expect([started, shell.sandbox.claudeStarts().length]).toEqual([2, 2]);
});

test("a chat's name that is half typed stops no other chat's claude", async () => {
  const shell = await openShell();
  await shell.answer("--chat=work", "one");
  for (const name of ["t", "ta", "tax", "taxe"]) await shell.type("--chat", name);
  const before = shell.sandbox.claudeStarts()[0].pid;
  expect(await shell.json("--chat=work", "/status")).toMatchObject({ claude_pid: before });
});

test.each([
  ["no hook", {}, 0],
  ["a hook", hookOn("SessionStart", "true"), 1],
])("with %s, the claudes for a new chat and for the command key are held, or not", async (_, settings, held) => {
  const shell = await openShell();
  setClaudeSettings(shell, settings);
  const heldAmong = (wanted) =>
    [...shell.session.supply.standbys.keys()].filter(({ session, hold }) => hold && wanted(session.launch)).length;
  await shell.type("--chat", "new");
  expect([shell.unasked().length, heldAmong(() => true)]).toEqual([1, held]);
  await shell.answer("one");
  await shell.rest();
  expect(heldAmong(({ leanPrompt }) => leanPrompt)).toBe(held);
});
