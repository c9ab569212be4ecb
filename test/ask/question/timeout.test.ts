import { expect, test } from "vitest";
import { waitUntil } from "../../support/sandbox.mjs";
import { gateIn, requestLog } from "../../support/scene.ts";
import { openShell, setTimers } from "../../support/shell.ts";

test("--timeout gives 124 and says why, and the same claude goes on", { tags: ["real"] }, async () => {
  const shell = await openShell();
  await shell.answer("one");
  expect(await shell.ask("--timeout", "1.5", "%hang")).toMatchObject({
    status: 124,
    stdout: "",
    reply: "",
    stderr: expect.stringContaining("--timeout"),
  });
  expect(await shell.answer("%history")).toMatch(/^\["one","%hang.*%history"\]$/);
  expect(shell.sandbox.claudeStarts()).toHaveLength(1);
});

test("--timeout bounds a claude that never starts, a turn that never ends, and the wait in the queue", async () => {
  const shell = await openShell();
  const [start, gate] = [gateIn(shell, "start"), gateIn(shell)];
  const timesOut = async (question) =>
    expect(await shell.ask("--timeout", "0.3", question)).toMatchObject({ status: 124, stdout: "" });
  shell.env.MOCK_START_GATE = start.path;
  await timesOut("one");
  start.open();
  await shell.answer("ready");
  await timesOut("%silent two");
  const held = shell.answer(gate.wait);
  await gate.reached();
  await timesOut("never-sent");
  gate.open();
  expect(await held).toBe("released");
  await shell.answer("last");
  expect(requestLog(shell)).not.toContain("never-sent");
});

test("--timeout with --json prints an error object", async () => {
  const shell = await openShell();
  const { status, stdout } = await shell.ask("--json", "--timeout", "0.1", "%hang");
  expect([status, JSON.parse(stdout).is_error]).toEqual([124, true]);
});

test("a very long --timeout lets the answer through", async () => {
  const shell = await openShell();
  expect(await shell.answer("--timeout", "1999999", "%words 2 50")).toBe("w0 w1 ");
});

test("--timeout takes only a positive number that a timer can hold", async () => {
  const shell = await openShell();
  for (const value of ["0", "-1", "soon", "1e12", ""])
    expect(await shell.ask(`--timeout=${value}`, "one"), value).toMatchObject({ status: 2, stdout: "" });
  expect(shell.sandbox.claudeStarts()).toEqual([]);
});

test("a turn that goes silent says so on stderr, and can still finish", async () => {
  const shell = await openShell();
  setTimers({ claudeSilence: 100 });
  const gate = gateIn(shell);
  const { seen, finished } = shell.start(gate.wait);
  await gate.reached();
  await waitUntil(() => /silent.*--timeout/.test(seen.stderr));
  gate.open();
  expect(await finished).toMatchObject({ status: 0, stdout: "released\n" });
});
