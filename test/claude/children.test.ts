import { expect, test } from "vitest";
import { addLingerer, hastenKills, isRunning, runningClaudes, script, untilGone } from "../support/lifecycle.ts";
import { lastClaude } from "../support/scene.ts";
import { openShell, tool } from "../support/shell.ts";

/** A shell whose claude starts an MCP server that ignores TERM and the end of its stdin. */
async function openWithServer() {
  const shell = await openShell({ env: { ...hastenKills(), CC_SHELL_TRUST: "all", MCP_TIMEOUT: "20000" } });
  shell.write(".mcp.json", '{"mcpServers":{"stubborn":{"command":"linger"}}}');
  return { shell, serverPid: addLingerer(shell, { ignoresTerm: true }) };
}

async function startWithServer() {
  const { shell, serverPid } = await openWithServer();
  await shell.answer("start");
  const pids = [lastClaude(shell).pid, await serverPid()];
  expect(pids.filter(isRunning)).toEqual(pids);
  return { shell, pids };
}

// Through cc_open, since the real claude would hold a question until the server answers.
test("/new stops claude and its MCP server", { tags: ["real"] }, async () => {
  const { shell } = await openWithServer();
  const { lines } = await script(
    shell,
    `cc_open; until [ -e ../linger.pid ]; do sleep 0.03; done
    running() { ps -o stat= -p "$(cat ../linger.pid),$(cut -f 1 ../starts.tsv)" | grep -cv Z; }
    running; ask /new; running`,
  );
  expect(lines).toEqual(["2", "0"]);
});

test.each(["/tools Read", "/untrust"])("%s stops claude and its MCP server", async (command) => {
  const { shell, pids } = await startWithServer();
  expect(await shell.answer(...command.split(" "))).toBe("");
  expect(pids.filter(isRunning)).toEqual([]);
});

test("a new CLAUDE_ALLOWED_TOOLS stops them at the next question", async () => {
  const { shell, pids } = await startWithServer();
  shell.variables.CLAUDE_ALLOWED_TOOLS = "Read";
  expect(await shell.answer("one")).toBe("echo: one");
  expect(pids.filter(isRunning)).toEqual([]);
});

test("the idle stop ends them", async () => {
  const { shell, pids } = await startWithServer();
  shell.variables.CC_SHELL_IDLE_MINUTES = "0.002";
  await shell.answer("one");
  for (const pid of pids) await untilGone(pid);
});

test("an MCP server does not outlive a claude that was killed", async () => {
  const [claude, server] = (await startWithServer()).pids;
  process.kill(claude, "SIGKILL");
  await untilGone(server);
});

test("/new ends a background task", { tags: ["real"] }, async () => {
  const shell = await openShell();
  const taskPid = addLingerer(shell);
  await shell.answer("--allow", "Bash", tool("Bash", { command: "linger", run_in_background: true }));
  const task = await taskPid();
  await shell.answer("/new");
  expect(isRunning(task)).toBe(false);
});

test("/new ends a claude that ignores TERM", async () => {
  hastenKills();
  const shell = await openShell();
  await shell.answer("%ignore-term %orphan one");
  await shell.answer("/new");
  expect(runningClaudes(shell)).toEqual([]);
});
