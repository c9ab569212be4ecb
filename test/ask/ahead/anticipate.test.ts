import { existsSync, readFileSync } from "node:fs";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { historyOf, runningClaudes, untilGone } from "../../support/lifecycle.ts";
import { waitUntil } from "../../support/sandbox.mjs";
import {
  bashTool,
  hookOn,
  plantProject,
  requestLog,
  setClaudeSettings,
  setServers,
  startCount,
  transcripts,
  whatRan,
  writeProgram,
} from "../../support/scene.ts";
import { openShell, sees, setTimers } from "../../support/shell.ts";

/** Asks after a rest, and checks that the question started no claude. */
async function askWarm(shell, ...words) {
  await shell.rest();
  const before = startCount(shell);
  const answer = await shell.answer(...words);
  expect(startCount(shell)).toBe(before);
  return answer;
}

test("each kind of question finds a claude, which sees the present directory", { tags: ["real"] }, async () => {
  const shell = await openShell();
  expect(await askWarm(shell, "one")).toBe("echo: one");
  shell.cd("it's there");
  expect(await askWarm(shell, "%history")).toBe('["one","%history"]');
  expect(await askWarm(shell, "--lean", "%history")).toBe('["%history"]');
  expect(await askWarm(shell, "--once", "--system", "late-order", sees("late-order"))).toBe("true");
  shell.env.STAGE = "late";
  const where = bashTool('echo "$STAGE $PWD"');
  expect(await askWarm(shell, "--chat", "notes", "--allow", "Bash", where)).toContain(`late ${shell.cwd}`);
  shell.cd("..");
  expect(await askWarm(shell, "--chat", "notes", "--allow", "Bash", where)).toContain(`late ${shell.cwd}"`);
  await shell.close();
  expect(new Set(transcripts(shell).map((path) => basename(path))).size).toBe(2);
});

test("a turn that was added after the start is in the conversation", { tags: ["real"] }, async () => {
  const shell = await openShell();
  await shell.answer("one");
  shell.cd("there");
  await shell.rest();
  const before = startCount(shell);
  await shell.answer("two", { cwd: shell.sandbox.cwd });
  expect(await historyOf(shell)).toEqual(["one", "two", "%history"]);
  expect(startCount(shell)).toBe(before);
});

test("walking through a trusted project runs, sends and trusts nothing", { tags: ["real"] }, async () => {
  const shell = await openShell();
  const log = shell.sandbox.path("user.log");
  await shell.answer("one");
  setClaudeSettings(shell, hookOn("SessionStart", `echo hook >>${log}`));
  await setServers(shell, { own: { command: "sh", args: ["-c", `echo server >>${log}`] } });
  const root = plantProject(shell, "project");
  shell.cd("project");
  await shell.answer("/trust");
  await shell.rest();
  expect(shell.unasked()).toHaveLength(3);
  // It takes as long to start as they have had.
  await shell.sandbox.run("claude", ["-p", "--setting-sources", "", "--strict-mcp-config", "--", "two"]);
  expect([whatRan(root), existsSync(log), shell.sandbox.apiRequests().length]).toEqual([[], false, 2]);

  expect(await askWarm(shell, sees("planted instructions"))).toBe("true");
  await waitUntil(() => whatRan(root).length === 2);
  expect(readFileSync(`${shell.env.HOME}/.claude.json`, "utf8")).not.toMatch(/"hasTrustDialogAccepted": *true/);
});

test("a spare loads nothing of a project that is not trusted", { tags: ["real"] }, async () => {
  const shell = await openShell();
  await shell.rest();
  const root = plantProject(shell, "project");
  shell.cd("project");
  await shell.answer("one");
  expect(whatRan(root)).toEqual([]);
  expect(requestLog(shell)).not.toContain("planted instructions");
  expect(startCount(shell)).toBe(1);
});

test.each([
  ["a new hook", (shell) => setClaudeSettings(shell, hookOn("SessionStart", "true"))],
  ["a new MCP server", (shell) => setServers(shell, { own: { command: "true" } })],
  ["a new login", (shell) => shell.write("~/.claude/.credentials.json", "{}")],
  ["another key", (shell) => (shell.env.ANTHROPIC_API_KEY = "another")],
  ["a lost variable", (shell) => delete shell.env.STAGE],
  ["other tools", (shell) => (shell.variables.CLAUDE_ALLOWED_TOOLS = "Read")],
  ["a project's deny rule", (shell) => shell.write(".claude/settings.json", '{"permissions":{"deny":["Read(x)"]}}')],
  ["trust", (shell) => shell.answer("/trust")],
])("a claude that was started before %s answers nothing", async (_, change) => {
  const shell = await openShell({ env: { STAGE: "x" } });
  await shell.rest();
  const [ahead] = shell.unasked();
  await change(shell);
  await shell.answer("one");
  expect([ahead, (await shell.json("/status")).claude_pid]).toEqual(shell.sandbox.claudeStarts().map(({ pid }) => pid));
});

test.each([
  ["refuses its claim", { MOCK_FAULTS: "no-claim" }],
  ["knows neither flag", { MOCK_FAULTS: "no-holds" }],
])("a claude that %s costs the question nothing but time", async (_, env) => {
  const shell = await openShell({ env });
  await shell.rest();
  expect(await shell.ask("one")).toMatchObject({ status: 0, stdout: "echo: one\n", stderr: "" });
  expect(runningClaudes(shell)).toHaveLength(1);
});

test("a claude that has refused a flag is not tried with it again", async () => {
  const shell = await openShell({ env: { MOCK_FAULTS: "no-holds" } });
  for (let rests = 0; rests < 2; rests++) {
    await shell.rest();
    await waitUntil(() => shell.unasked().length === 0);
  }
  expect(startCount(shell)).toBe(1);
});

test("the guesses go after a few idle minutes, and the conversation keeps its claude", async () => {
  const shell = await openShell();
  await shell.answer("one");
  await shell.rest();
  expect(shell.unasked()).toHaveLength(3);
  setTimers({ guessKept: Date.now() - shell.session.answeredAt + 300 });
  await shell.rest();
  await waitUntil(() => runningClaudes(shell).length === 1);
  const before = startCount(shell);
  await shell.rest();
  await shell.answer("two");
  expect(startCount(shell)).toBe(before);
});

test("a second rest starts nothing, and the idle stop ends what was started", async () => {
  const shell = await openShell();
  await shell.answer("one");
  await shell.rest();
  const ahead = shell.unasked();
  shell.variables.CC_SHELL_IDLE_MINUTES = "0.005";
  await shell.answer("two");
  await shell.rest();
  expect([ahead.length, startCount(shell)]).toEqual([3, 4]);
  await Promise.all(ahead.map(untilGone));
  await waitUntil(() => shell.unasked().length === 0);
});

test("a failed login ends those that were started with it", async () => {
  const shell = await openShell({ env: { CLAUDE_CODE_MAX_RETRIES: "0" } });
  await shell.answer("one");
  await shell.rest();
  const ahead = shell.unasked();
  await shell.ask("%status 401");
  await Promise.all(ahead.map(untilGone));
  expect(ahead).toHaveLength(3);
});

test.each(["cold", "sdk"])("the %s engine starts nothing ahead", async (engine) => {
  const shell = await openShell({ env: { CC_SHELL_ENGINE: engine } });
  await shell.rest();
  expect(startCount(shell)).toBe(0);
});

test(
  "a claude that was never asked runs no SessionEnd hook, whichever shell ends it",
  { tags: ["real-only"] },
  async () => {
    const shell = await openShell({ env: { CC_SHELL_TRUST: "all" } });
    setClaudeSettings(shell, hookOn("SessionEnd", `touch ${shell.cwd}/end-ran`));
    const tabs = [shell, ...[1, 2, 3].map(() => shell.anotherShell())];
    for (const tab of tabs.slice(1)) await tab.rest();
    // It takes as long to start as they have had.
    await shell.sandbox.run("claude", ["-p", "--setting-sources", "", "--", "one"]);
    await shell.rest();
    await Promise.all(tabs.map((tab) => tab.close()));
    expect(whatRan(shell.cwd)).toEqual([]);
  },
);

test("nothing is started ahead where that would run a login command", async () => {
  const shell = await openShell();
  shell.write(".claude/settings.json", JSON.stringify({ apiKeyHelper: "echo not-a-real-key" }));
  await shell.answer("/trust");
  await shell.answer("one");
  await shell.rest();
  expect(startCount(shell)).toBe(1);
});

test("a wrapper of the user's is started only in the directory of its question", async () => {
  const shell = await openShell();
  shell.env.CLAUDE_BIN = writeProgram(shell, "~/wrapper", 'exec claude "$@"');
  await shell.rest();
  await shell.answer("one");
  await shell.answer("--lean", "two");
  expect(shell.sandbox.claudeStarts().map(({ cwd }) => cwd)).toEqual([shell.cwd, shell.cwd]);
});
