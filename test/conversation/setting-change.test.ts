import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { historyOf } from "../support/lifecycle.ts";
import { openShell, sees, tool } from "../support/shell.ts";

const touch = (name) => tool("Bash", { command: `touch ${name}` });

test("a new CLAUDE_MODEL applies to the next question and keeps the conversation", { tags: ["real"] }, async () => {
  const shell = await openShell();
  expect(await shell.answer("%model")).toContain("sonnet");
  shell.variables.CLAUDE_MODEL = "haiku";
  expect(await shell.answer("%model")).toContain("haiku");
  expect(await historyOf(shell)).toEqual(["%model", "%model", "%history"]);
});

test("-m beats /model, which beats CLAUDE_MODEL, and each lasts as long as it should", { tags: ["real"] }, async () => {
  const shell = await openShell();
  shell.variables.CLAUDE_MODEL = "haiku";
  expect(await shell.answer("/model", "opus")).toBe("");
  expect(await shell.answer("-m", "sonnet", "%model")).toMatch(/^claude-sonnet\S*$/);
  expect(await shell.answer("%model")).toMatch(/^claude-opus\S*$/);
  shell.cd("..");
  expect(await shell.answer("%model")).toMatch(/^claude-opus\S*$/);
  expect(await shell.answer("/model", "default")).toBe("");
  expect(await shell.answer("%model")).toMatch(/^claude-haiku\S*$/);
});

test("--allow lasts for one question", { tags: ["real"] }, async () => {
  const shell = await openShell();
  await shell.ask("--allow", "Bash", touch("first"));
  await shell.ask(touch("second"));
  expect(readdirSync(shell.cwd)).toEqual(["first"]);
  expect(await shell.json("/status")).toMatchObject({ turns: 2 });
});

test("/tools beats CLAUDE_ALLOWED_TOOLS until /tools default, in one conversation", { tags: ["real"] }, async () => {
  const shell = await openShell();
  await shell.answer("one");
  shell.variables.CLAUDE_ALLOWED_TOOLS = "Bash";
  await shell.ask(touch("a"));
  await shell.answer("/tools", "Read");
  await shell.ask(touch("b"));
  await shell.answer("/tools", "default");
  await shell.ask(touch("c"));
  shell.variables.CLAUDE_ALLOWED_TOOLS = "";
  await shell.ask(touch("d"));
  expect(readdirSync(shell.cwd).sort()).toEqual(["a", "c"]);
  expect(await shell.answer("%history")).toMatch(/^\["one",.*touch a.*touch b.*touch c.*touch d/);
});

test("a key that is exported after a missing login is used by the next question", { tags: ["real"] }, async () => {
  const shell = await openShell();
  await shell.answer("one");
  shell.env.ANTHROPIC_API_KEY = "";
  expect(await shell.ask("two")).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("claude auth login"),
  });
  shell.env.ANTHROPIC_API_KEY = shell.sandbox.env.ANTHROPIC_API_KEY;
  expect(await historyOf(shell)).toEqual(["one", "%history"]);
});

test("the system file applies to new conversations, which keep it across restarts", { tags: ["real"] }, async () => {
  const shell = await openShell();
  shell.variables.CC_SHELL_SYSTEM_FILE = shell.write("first", "first-standing-order\n");
  expect(await shell.answer(sees("first-standing-order"))).toBe("true");
  shell.variables.CC_SHELL_SYSTEM_FILE = shell.write("second", "second-standing-order\n");
  shell.cd("..");
  expect(await shell.answer(sees("first-standing-order"))).toBe("true");
  expect(await shell.answer(sees("second-standing-order"))).toBe("false");
  await shell.answer("/new");
  expect(await shell.answer(sees("second-standing-order"))).toBe("true");
});

test.each([
  ["CC_SHELL_IDLE_MINUTES", "soon"],
  ["CC_SHELL_IDLE_MINUTES", "-1"],
  ["CC_SHELL_ENGINE", "hot"],
  ["CC_SHELL_TRUST", "some"],
  ["CC_SHELL_SYSTEM_FILE", "missing"],
])("%s=%s is status 2, is named, and sends nothing", async (name, value) => {
  const shell = await openShell();
  shell.variables[name] = value;
  expect(await shell.ask("one")).toMatchObject({ status: 2, stderr: expect.stringContaining(name) });
  expect(shell.sandbox.apiRequests()).toEqual([]);
});
