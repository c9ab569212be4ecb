import { expect, test } from "vitest";
import { environmentFor } from "../../src/claude/launch.ts";
import { allowsServerTool, withoutServerRules } from "../../src/claude/rules.ts";
import { Servers } from "../../src/claude/servers.ts";
import { environmentOf } from "../../src/protocol/environment.ts";
import { deferred } from "../../src/system/waiting.ts";
import { REPO, waitUntil } from "../support/sandbox.mjs";
import { gateIn, setClaudeSettings, setServers } from "../support/scene.ts";
import { openShell, tool } from "../support/shell.ts";

const CALL = tool("mcp__slow__nothing", {});
const RAN = /^tool ran/;

/** With a server that connects only once its gate is open. */
async function withServer(env = {}) {
  const shell = await openShell({ env: { CLAUDE_ALLOWED_TOOLS: "Read,mcp__slow", ...env } });
  const gate = gateIn(shell);
  const script = 'until [ -e "$0" ]; do sleep 0.02; done; exec node "$1" 0 nothing';
  const args = ["-c", script, gate.path, `${REPO}/bench/arms/mcp-server.mjs`];
  await setServers(shell, { slow: { command: "sh", args } });
  return { shell, gate };
}

const untilShown = ({ seen }, text) => waitUntil(() => seen.stderr.includes(text));
const WAITING = "waiting for the MCP server slow";

test.each([
  ["mcp__docs", "mcp__docs__search", true],
  ["mcp__docs", "mcp__docs2__search", false],
  ["Read mcp__docs__*", "mcp__docs__search", true],
  ["mcp__docs__get_*,Read", "mcp__docs__get_page", true],
  ["mcp__docs__get_*,Read", "mcp__docs__delete", false],
  ["mcp__docs__search", "mcp__docs__search_all", false],
  ["mcp__*", "mcp__docs__search", false],
  ["Bash(echo mcp__docs x)", "mcp__docs__search", false],
])("whether %j allows %s: %s", (list, name, allows) => {
  expect(allowsServerTool(list, name)).toBe(allows);
});

test("only the rules for servers are taken out of a list", () => {
  expect(withoutServerRules("mcp__docs,Bash(echo mcp__x y),mcp__a__b")).toBe("Bash(echo mcp__x y)");
});

test.each([
  [{}, "0"],
  [{ CLAUDE_CODE_MCP_STARTUP_WAIT_MS: "900" }, "900"],
])("with %j, claude waits %s ms for its servers", (variables, expected) => {
  const environment = environmentFor({ env: environmentOf(variables), cwd: "/" });
  expect(environment.CLAUDE_CODE_MCP_STARTUP_WAIT_MS).toBe(expected);
});

test.each([
  ["no rule", [], {}, []],
  ["a rule for another server", ["mcp__slow2"], {}, []],
  ["a rule in claude's settings", ["mcp__slow__nothing"], {}, ["slow"]],
  ["an --allow", [], { granted: "Read,mcp__slow" }, ["slow"]],
  ["a launch that waits for all", [], { waitsForServers: true }, ["slow", "other"]],
])("with %s, a turn that is slow to begin names the servers that hold it", async (_, allow, launch, expected) => {
  const mcpServers = ["slow", "other"].map((name) => ({ name, status: "pending" }));
  const servers = new Servers(true, async () => ({ mcpServers, effective: { permissions: { allow } } }));
  const told = deferred();
  servers.watch({ env: environmentOf({}), cwd: "/", ...launch }, told.promise, told.resolve);
  expect(await told.promise).toEqual(expected);
});

test("a question is sent while an allowed server is still connecting", { tags: ["real-only"] }, async () => {
  const { shell } = await withServer();
  expect(await shell.ask("one", { terminal: true })).toMatchObject({
    status: 0,
    stderr: expect.not.stringContaining(WAITING),
  });
  expect(JSON.stringify(shell.sandbox.apiRequests())).toContain("still connecting");
});

test.each([
  ["the very first question", () => {}],
  ["the first after a resume", async (shell) => (await shell.answer("one"), shell.cd("there"))],
])("a server's tool works in %s, and the wait is shown", { tags: ["real-only"] }, async (_, before) => {
  const { shell, gate } = await withServer();
  await before(shell);
  const asking = shell.start(CALL, { terminal: true });
  await untilShown(asking, WAITING);
  gate.open();
  expect((await asking.finished).reply).toMatch(RAN);
});

test("it works for each item of --each", { tags: ["real-only"] }, async () => {
  const { shell, gate } = await withServer();
  const asking = shell.start("--each", "-j", "1", "{}", { stdin: `${CALL}\n${CALL}\n` });
  await waitUntil(() => shell.sandbox.apiRequests().length > 0);
  gate.open();
  expect((await asking.finished).stdout).toMatch(/^tool ran.*\ntool ran/);
});

test(
  "a rule for a server holds on the cold engine too, and yields to one that denies",
  { tags: ["real-only"] },
  async () => {
    const { shell, gate } = await withServer();
    gate.open();
    expect(await shell.answer("--once", CALL, { variables: { ...shell.env, CC_SHELL_ENGINE: "cold" } })).toMatch(RAN);
    setClaudeSettings(shell, { permissions: { deny: ["mcp__slow__nothing"] } });
    expect(await shell.answer(CALL)).toMatch(/^tool failed/);
  },
);

test("a server's tool that no rule allows needs approval", { tags: ["real-only"] }, async () => {
  const { shell, gate } = await withServer({ CLAUDE_ALLOWED_TOOLS: "mcp__slow__other" });
  gate.open();
  expect((await shell.ask(CALL, { answers: ["no"] })).prompts).toHaveLength(1);
});

test("where requests list the servers' tools, a resume waits for them", { tags: ["real-only"] }, async () => {
  const { shell, gate } = await withServer({ ENABLE_TOOL_SEARCH: "false" });
  gate.open();
  await shell.answer("one");
  await shell.answer(tool("WaitForMcpServers", {}));
  shell.cd("there");
  await shell.answer("three");
  expect(JSON.stringify(shell.sandbox.apiRequests().at(-1).tools)).toContain("mcp__slow__nothing");
});

test("while claude plans, our rule for a server counts as much as its own", { tags: ["real-only"] }, async () => {
  const { shell, gate } = await withServer();
  gate.open();
  const ours = await shell.ask("--plan", CALL);
  const variables = { ...shell.env, CLAUDE_ALLOWED_TOOLS: "Read" };
  const claudes = await shell.ask("--once", "--plan", "--allow", "mcp__slow", CALL, { variables });
  expect([ours.reply, claudes.reply].map((reply) => /^tool \w+/.exec(reply)?.[0])).toEqual([
    "tool failed",
    "tool failed",
  ]);
});
