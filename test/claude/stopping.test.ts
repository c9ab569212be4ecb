// Who gets TERM first, claude or its MCP server.
import { readFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { isRunning } from "../support/lifecycle.ts";
import { REPO, waitUntil } from "../support/sandbox.mjs";
import { gateIn, lastClaude, setServers, writeProgram } from "../support/scene.ts";
import { openShell, setTimers, tool } from "../support/shell.ts";

const ON_REAL = { tags: ["real-only"] };

/** A claude that has answered once, with a server that connects when its gate is open. */
async function answerWithServer({ connects = true, wrapper = "" } = {}) {
  const shell = await openShell({ env: { CLAUDE_ALLOWED_TOOLS: "mcp__slow" } });
  if (wrapper) shell.env.CLAUDE_BIN = writeProgram(shell, "~/wrapper", wrapper);
  const gate = gateIn(shell);
  const starts = shell.write("~/server-starts", "");
  const script = 'echo $$ >>"$2"; until [ -e "$0" ]; do sleep 0.02; done; exec node "$1" 0 nothing';
  const args = ["-c", script, gate.path, `${REPO}/bench/arms/mcp-server.mjs`, starts];
  await setServers(shell, { slow: { command: "sh", args } });
  if (connects) gate.open();
  await shell.answer(connects ? tool("mcp__slow__nothing", {}) : "one");
  const servers = () => readFileSync(starts, "utf8").split("\n").filter(Boolean).map(Number);
  await waitUntil(() => servers().length > 0);
  return { shell, servers, claude: lastClaude(shell).pid };
}

/** Returns the pid that got the first TERM. */
async function close(shell) {
  setTimers({ headStart: 5000 });
  const kill = vi.spyOn(process, "kill");
  onTestFinished(() => kill.mockRestore());
  await shell.close();
  return kill.mock.calls.find(([, signal]) => signal === "SIGTERM")[0];
}

test("an idle claude's server goes first, so that claude does not wait for it", ON_REAL, async () => {
  const { shell, servers, claude } = await answerWithServer();
  expect([await close(shell)]).toEqual(servers());
  expect([claude, ...servers()].filter(isRunning)).toEqual([]);
});

test("a server that is still connecting goes last, or claude would start it again", ON_REAL, async () => {
  const { shell, servers, claude } = await answerWithServer({ connects: false });
  expect(await close(shell)).toBe(claude);
  expect(servers().map(isRunning)).toEqual([false]);
});

test("a claude at work goes first, or it would go on with the results of its tools", ON_REAL, async () => {
  const { shell, claude } = await answerWithServer();
  shell.start("%hang");
  await waitUntil(() => JSON.stringify(shell.sandbox.apiRequests()).includes("%hang"));
  expect(await close(shell)).toBe(claude);
});

test("a script that has started claude goes first, and so does not run its next line", ON_REAL, async () => {
  const wrapper = 'echo "$$ began" >>~/wrapper-log; claude "$@"; echo "$$ went on" >>~/wrapper-log';
  const { shell } = await answerWithServer({ wrapper });
  const first = await close(shell);
  const lines = readFileSync(`${shell.env.HOME}/wrapper-log`, "utf8").split("\n");
  expect(lines.filter((line) => line.startsWith(`${first} `))).toEqual([`${first} began`]);
});
