import { Readable } from "node:stream";
import { expect, test } from "vitest";
import { waitUntil } from "../../support/sandbox.mjs";
import { gateIn, jsonLines, killClaude, lines, requestLog, writeProgram } from "../../support/scene.ts";
import { openShell, setTimers } from "../../support/shell.ts";

/** Stdin that has the first lines, and then the last one for ever. */
function endless(...items) {
  return Readable.from(
    (function* () {
      for (;;) yield Buffer.from(lines(items.length > 1 ? items.shift() : items[0]));
    })(),
  );
}

test("a failed item is reported, loses no other and makes the status 1", { tags: ["real"] }, async () => {
  const shell = await openShell();
  expect(await shell.ask("--each", "-j1", "{}", { stdin: lines("a", "%status 400", "%history") })).toMatchObject({
    status: 1,
    stdout: lines("echo: a", '["%history"]'),
    stderr: expect.stringContaining("item 2 (%status 400) failed"),
  });
});

test("with --json a failed item keeps its line", async () => {
  const shell = await openShell();
  const { status, stdout } = await shell.ask("--each", "-j1", "--json", "{}", { stdin: lines("%status 400", "b") });
  expect(status).toBe(1);
  expect(jsonLines(stdout)).toMatchObject([{ input: "%status 400", is_error: true }, { text: "echo: b" }]);
});

test("a dead worker is replaced", { tags: ["real"] }, async () => {
  const shell = await openShell();
  const gate = gateIn(shell);
  const run = shell.ask("--each", "-j1", "{}", { stdin: lines("a", gate.wait, "c") });
  await gate.reached();
  await killClaude(shell);
  expect(await run).toMatchObject({
    status: 1,
    stdout: lines("echo: a", "echo: c"),
    stderr: expect.stringContaining("item 2 "),
  });
});

test("--timeout is for each item", async () => {
  const shell = await openShell();
  const { status, stderr } = await shell.ask("--each", "-j1", "--timeout", "0.3", "{}", {
    stdin: lines("%hang", "%hang"),
  });
  expect(status).toBe(1);
  for (const item of [1, 2]) expect(stderr).toContain(`item ${item} (%hang) failed: timed out`);
});

test("an item that meets a rate limit is answered after the retry", { tags: ["real"] }, async () => {
  const shell = await openShell();
  setTimers({ rateLimitPause: 50 });
  expect(await shell.answer("--each", "-j2", "{}", { stdin: lines("%status 429 1", "b", "c") })).toBe(
    "recovered\necho: b\necho: c",
  );
});

test("after a rate limit fewer items run at once", async () => {
  const shell = await openShell();
  // With no pause, only the lower limit can hold the third item back.
  setTimers({ rateLimitPause: 0 });
  shell.env.CLAUDE_CODE_MAX_RETRIES = "0";
  const gate = gateIn(shell);
  const { seen, finished } = shell.start("--each", "-j2", "{}", { stdin: lines("%status 429", gate.wait, "third") });
  await gate.reached();
  await waitUntil(() => /item 1 .* failed/.test(seen.stderr));
  await shell.sandbox.run("cc-shell", ["ask", "-n", "time for the free worker to go on"]);
  expect(requestLog(shell)).not.toContain('"third"');
  gate.open();
  expect((await finished).stdout).toBe(lines("released", "echo: third"));
});

test("a missing login stops the run early, and names the fix once", { tags: ["real"] }, async () => {
  const shell = await openShell();
  shell.env.ANTHROPIC_API_KEY = "";
  const { status, stdout, stderr } = await shell.ask("--each", "-j2", "{}", { stdin: endless("item") });
  expect([status, stdout]).toEqual([1, ""]);
  expect(stderr.match(/^.*claude auth login/gm)).toHaveLength(1);
});

test("a login that goes bad stops the run and keeps what was finished", { tags: ["real"] }, async () => {
  const shell = await openShell();
  expect(await shell.ask("--each", "-j1", "{}", { stdin: endless("a", "%status 401") })).toMatchObject({
    status: 1,
    stdout: "echo: a\n",
    stderr: expect.stringContaining("claude auth login"),
  });
});

test("a claude that cannot start stops the run early", async () => {
  const shell = await openShell();
  shell.variables.CLAUDE_BIN = writeProgram(shell, "broken", 'echo "broken install" >&2; exit 1');
  expect(await shell.ask("--each", "-j2", "{}", { stdin: endless("item") })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("broken install"),
  });
});

test("a missing claude gives 127", async () => {
  const shell = await openShell();
  shell.variables.CLAUDE_BIN = "/missing";
  expect((await shell.ask("--each", "{}", { stdin: "a\n" })).status).toBe(127);
});
