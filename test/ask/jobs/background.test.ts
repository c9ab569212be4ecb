import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { bashTool, gateIn, history, lastClaude, requestLog, say } from "../../support/scene.ts";
import { openShell, sees } from "../../support/shell.ts";

test("--bg prints a job number before the answer exists, and /wait prints the answer and sets REPLY", async () => {
  const shell = await openShell();
  const gate = gateIn(shell);
  expect(await shell.ask("--bg", gate.wait)).toMatchObject({ stdout: "1\n", stderr: "" });
  gate.open();
  expect(await shell.ask("/wait", "1")).toMatchObject({
    status: 0,
    stdout: "released\n",
    stderr: "",
    reply: "released",
  });
});

test("jobs and the questions after them join the conversation in order", { tags: ["real"] }, async () => {
  const shell = await openShell();
  expect([await shell.answer("--bg", "one"), await shell.answer("--bg", "two")]).toEqual(["1", "2"]);
  expect(await history(shell)).toEqual(["one", "two", "%history"]);
  expect(await shell.answer("/wait")).toBe("echo: one\necho: two");
  expect(shell.sandbox.claudeStarts()).toHaveLength(1);
});

test("a job with --once runs beside the conversation", async () => {
  const shell = await openShell();
  const gate = gateIn(shell);
  const job = await shell.answer("--bg", "--once", gate.wait);
  expect(await history(shell)).toEqual(["%history"]);
  gate.open();
  expect(await shell.answer("/wait", job)).toBe("released");
});

test("a job keeps its stdin, its directory and its options", async () => {
  const shell = await openShell();
  shell.cd("there");
  expect(await shell.answer("--bg", sees("piped secret"), { stdin: "piped secret\n" })).toBe("1");
  expect(await shell.answer("--bg", "-x", say("Like so:\n```sh\nls\n```"))).toBe("2");
  expect(await shell.answer("--bg", "-m", "haiku", "%model")).toBe("3");
  shell.cd("..");
  expect(await shell.answer("/wait")).toMatch(/^true\nls\nclaude-haiku/);
  expect(lastClaude(shell).cwd).toBe(`${shell.cwd}/there`);
});

test("/jobs lists each job with its state, also as JSON", async () => {
  const shell = await openShell();
  for (const words of [["--bg", "one"], ["--bg", "%status 400"], ["/wait"], ["--bg", "%hang"]])
    await shell.ask(...words);
  expect(await shell.answer("/jobs")).toMatch(/^1 +done +one\n2 +failed +%status 400\n3 +running +%hang$/);
  expect((await shell.json("/jobs"))[1]).toEqual({ job: 2, state: "failed", status: 1, question: "%status 400" });
});

test("/wait returns the status of a job that failed or ran out of time", async () => {
  const shell = await openShell();
  await shell.answer("--bg", "%status 400");
  expect(await shell.ask("/wait", "1")).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringContaining("400"),
  });
  await shell.answer("--bg", "--timeout", "0.2", "%hang");
  expect(await shell.ask("/wait", "2")).toMatchObject({ status: 124, stdout: "" });
});

test(
  "/cancel interrupts a running job and drops a queued one, and the conversation goes on",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    const gate = gateIn(shell);
    await shell.answer("before");
    await shell.answer("--bg", gate.wait);
    await shell.answer("--bg", "queued");
    await gate.reached();
    const said = [await shell.ask("/cancel"), await shell.ask("/cancel", "1"), await shell.ask("/wait", "1")];
    expect(said[2]).toMatchObject({ status: 130, stdout: "" });
    expect(said.map(({ stderr }) => stderr).join("")).toContain("job 1 was cancelled");
    expect(await shell.answer("%history")).toMatch(/^\["before","%wait .*%history"\]$/);
    expect(requestLog(shell)).not.toContain('"queued"');
  },
);

test("/wait and /cancel name a job that does not exist", async () => {
  const shell = await openShell();
  for (const words of ["/wait", "/cancel", "/wait 7", "/cancel x"])
    expect(await shell.ask(words), words).toMatchObject({ status: 2, stdout: "" });
  expect((await shell.ask("/wait 7")).stderr).toContain("there is no job 7");
  expect(shell.sandbox.claudeStarts()).toEqual([]);
});

test("a /wait that times out leaves the job running", async () => {
  const shell = await openShell();
  const gate = gateIn(shell);
  await shell.answer("--bg", gate.wait);
  expect(await shell.ask("--timeout", "0.1", "/wait")).toMatchObject({ status: 124, stdout: "" });
  gate.open();
  expect(await shell.answer("/wait")).toBe("released");
});

test("a job's tool that needs approval is denied, and /wait says so", async () => {
  const shell = await openShell();
  await shell.answer("--bg", bashTool("touch made"), { answers: ["yes"] });
  const { stdout, stderr } = await shell.ask("/wait");
  expect(stdout).toContain("tool failed");
  expect(stderr).toContain("Bash");
  expect(readdirSync(shell.cwd)).toEqual([]);
});

test("bad usage starts no job", async () => {
  const shell = await openShell();
  expect(await shell.ask("--bg")).toMatchObject({ status: 2, stdout: "" });
  expect(await shell.ask("--bg", "-f", "missing.txt", "hello")).toMatchObject({ status: 2, stdout: "" });
  shell.variables.CLAUDE_BIN = "/missing";
  expect(await shell.ask("--bg", "hello")).toMatchObject({ status: 127, stdout: "" });
  expect(await shell.json("/jobs")).toEqual([]);
});
