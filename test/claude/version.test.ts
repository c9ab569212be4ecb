import { expect, test } from "vitest";
import { openShell } from "../support/shell.ts";

const TOO_OLD = "claude 2.1.280 is too old, since cc-shell needs 2.1.281; run `claude update`";

test.each([
  ["names its version as it starts", {}],
  ["names it only when asked", { MOCK_FAULTS: "no-version,no-holds" }],
  ["gets one question at a time", { CC_SHELL_ENGINE: "cold" }],
])("an older claude that %s is sent nothing, and one line says to update it", async (_, env) => {
  const shell = await openShell({ env: { MOCK_VERSION: "2.1.280", ...env } });
  await shell.rest();
  expect(await shell.ask("one")).toMatchObject({ status: 1, stdout: "", stderr: `ask: ${TOO_OLD}\n` });
  expect(shell.sandbox.apiRequests()).toEqual([]);
});

test("--each says so once", async () => {
  const shell = await openShell({ env: { MOCK_VERSION: "2.1.280" } });
  expect((await shell.ask("--each", "{}", { stdin: "a\nb\n" })).stderr).toBe(`ask: stopped early: ${TOO_OLD}\n`);
});

test("doctor says the same", async () => {
  const { sandbox } = await openShell({ env: { MOCK_VERSION: "2.1.280" } });
  const { status, stdout } = await sandbox.run("cc-shell", ["doctor"]);
  expect([status, stdout.split("claude update").length - 1]).toEqual([1, 1]);
  expect(stdout).toContain(TOO_OLD);
});

test.each(["2.1.281", "2.1.1000", "3.0.0"])("%s answers", async (MOCK_VERSION) => {
  const shell = await openShell({ env: { MOCK_VERSION } });
  expect(await shell.answer("one")).toBe("echo: one");
});
