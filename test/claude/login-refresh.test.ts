import { mkdirSync, rmSync, utimesSync } from "node:fs";
import { expect, test } from "vitest";
import { isRunning, runningClaudes, script, untilGone } from "../support/lifecycle.ts";
import { dueLogin } from "../support/due-login.ts";
import { waitUntil } from "../support/sandbox.mjs";
import { gateIn, lastClaude } from "../support/scene.ts";
import { openShell } from "../support/shell.ts";

function beginRefresh(shell, home = `${shell.env.HOME}/.claude`) {
  const lock = `${home}/.oauth_refresh.lock`;
  mkdirSync(lock, { recursive: true });
  return lock;
}

/** A whole question in another tab takes far longer than a stop that does not wait. */
async function expectSparedUntilRefreshed(shell, pid, lock, stopping) {
  const other = shell.anotherShell();
  other.env.CLAUDE_CONFIG_DIR = shell.sandbox.path("bystander");
  await other.answer("meanwhile");
  expect(isRunning(pid)).toBe(true);
  rmSync(lock, { recursive: true });
  await stopping;
  await untilGone(pid);
}

test.each([
  [
    "a cd drops the claude that was started ahead",
    (shell) => shell.rest(),
    (shell) => shell.session.supply.dismissAll(),
  ],
  ["/new", (shell) => shell.answer("one"), (shell) => shell.answer("/new")],
  ["the shell's end", (shell) => shell.answer("--once", "one"), (shell) => shell.close()],
  [
    "another tab takes the chat",
    (shell) => shell.answer("--chat=a", "one"),
    (shell) => shell.anotherShell().answer("--chat=a", "two"),
  ],
])("no signal goes out during a refresh when %s", async (_name, start, stop) => {
  const shell = await openShell();
  await start(shell);
  const { pid } = lastClaude(shell);
  const lock = beginRefresh(shell);
  await expectSparedUntilRefreshed(shell, pid, lock, stop(shell));
});

test("nor when a tab of another account needs the place", async () => {
  const shell = await openShell();
  shell.env.CLAUDE_CONFIG_DIR = shell.sandbox.path("account");
  await shell.rest();
  const { pid } = lastClaude(shell);
  for (let tabs = 0; tabs < 2; tabs++) await shell.anotherShell().rest();
  const lock = beginRefresh(shell, shell.env.CLAUDE_CONFIG_DIR);
  await expectSparedUntilRefreshed(shell, pid, lock, shell.anotherShell().rest());
});

test("nor at the end of --each", async () => {
  const shell = await openShell();
  const lock = beginRefresh(shell);
  const each = shell.start("--each", { stdin: "one\n" });
  await waitUntil(() => each.seen.stdout);
  await expectSparedUntilRefreshed(shell, lastClaude(shell).pid, lock, each.finished);
});

test("nor from the guard of a helper that was killed", async () => {
  const shell = await openShell();
  const { path, wait } = gateIn(shell);
  const lock = beginRefresh(shell);
  await script(shell, `ask -n "${wait}" & until [ -e ${path}.waiting ]; do sleep 0.02; done; kill -KILL $CC_PID; wait`);
  await expectSparedUntilRefreshed(shell, lastClaude(shell).pid, lock);
});

test("cc_close neither waits for a slow refresh nor cuts it short", { tags: ["thorough"] }, async () => {
  const shell = await openShell();
  const lock = beginRefresh(shell);
  expect((await script(shell, "ask -n one; cc_close; echo closed")).lines).toEqual(["echo: one", "closed"]);
  await expectSparedUntilRefreshed(shell, lastClaude(shell).pid, lock);
});

test("a lock that a dead claude left holds nothing up", async () => {
  const shell = await openShell();
  await shell.answer("one");
  utimesSync(beginRefresh(shell), 1, 1);
  await shell.answer("/new");
  expect(runningClaudes(shell)).toEqual([]);
});

test("a login survives the end of the claude that refreshes it", { tags: ["real-only"] }, async () => {
  // In a trusted directory the claude that is started ahead is of the kind that gets KILL.
  const shell = await openShell({ env: { CC_SHELL_TRUST: "all" } });
  const login = await dueLogin(shell);
  await shell.rest();
  await login.refreshBegun();
  const closed = shell.close();
  await shell.anotherShell().answer("meanwhile");
  login.reply();
  await closed;
  expect(login.savedToken()).toBe("second");
});
