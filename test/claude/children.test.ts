import { expect, onTestFinished, test, vi } from "vitest";
import { addLingerer, hastenKills, isRunning, runningClaudes, script, untilGone } from "../support/lifecycle.ts";
import { waitUntil } from "../support/sandbox.mjs";
import { lastClaude } from "../support/scene.ts";
import { openShell, setTimers, tool } from "../support/shell.ts";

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

/** Returns a function that waits for the first TERM, and gives all who have had one by then. */
function watchTerms() {
  setTimers({ headStart: 60_000 });
  const kill = vi.spyOn(process, "kill");
  onTestFinished(() => kill.mockRestore());
  const pids = () => kill.mock.calls.filter(([, signal]) => signal === "SIGTERM").map(([pid]) => pid);
  return () => waitUntil(() => pids().length > 0 && pids());
}

test("an idle claude's server is ended first, so that claude does not wait for it", async () => {
  const { shell, pids } = await startWithServer();
  const [claude, server] = pids;
  const firstTerms = watchTerms();
  const closed = shell.close();
  expect(await firstTerms()).toEqual([server]);
  process.kill(server, "SIGKILL");
  await closed;
  expect(isRunning(claude)).toBe(false);
});

test("a claude at work is ended along with its children, or it would go on with their results", async () => {
  const { shell, pids } = await startWithServer();
  shell.start("%hang");
  await waitUntil(() => shell.sandbox.apiRequests().length === 2);
  const firstTerms = watchTerms();
  const closed = shell.close();
  expect(new Set(await firstTerms())).toEqual(new Set(pids));
  await closed;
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
