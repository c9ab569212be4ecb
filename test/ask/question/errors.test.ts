import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { history, killClaude, transcripts, writeProgram } from "../../support/scene.ts";
import { openShell, sees } from "../../support/shell.ts";

const failure = (pattern) => ({ status: 1, stdout: "", stderr: expect.stringMatching(pattern) });
const oneLine = (text) => new RegExp(`^ask: .*${text}.*\n$`);

test(
  "an API error is status 1 with one line on stderr; the question is taken back, and the earlier turns stay",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    const reject = async () =>
      expect(await shell.ask("%status 400")).toMatchObject({ ...failure(oneLine("400")), reply: "" });
    expect(await shell.answer("one")).toBe("echo: one");
    await reject();
    await reject();
    expect(await shell.answer("two")).toBe("echo: two");
    await reject();
    expect(await history(shell)).toEqual(["one", "two", "%history"]);
    shell.cd("..");
    expect(await history(shell)).toEqual(["one", "two", "%history", "%history"]);
  },
);

test("a rejected first question is taken back too", { tags: ["real"] }, async () => {
  const shell = await openShell();
  await shell.ask("%status 400");
  expect(await shell.ask("%history")).toMatchObject({ stdout: '["%history"]\n', stderr: "" });
});

test("an answer that followed a retry survives the rejection of the next question", { tags: ["real"] }, async () => {
  const shell = await openShell();
  for (const question of ["one", "%status 529 1", "%status 400"]) await shell.ask(question);
  expect(await shell.answer(sees("recovered"))).toBe("true");
  expect(await history(shell)).toEqual(["one", "%status 529 1", sees("recovered"), "%history"]);
});

test(
  "a missing login gives advice that works at a shell prompt, and a key set later is used",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    shell.env.ANTHROPIC_API_KEY = "";
    const result = await shell.ask("hello");
    expect(result).toMatchObject(failure(oneLine("claude auth login")));
    expect(result.stderr).not.toContain("/login");
    shell.env.ANTHROPIC_API_KEY = shell.sandbox.env.ANTHROPIC_API_KEY;
    expect(await shell.ask("%history")).toMatchObject({ stdout: '["%history"]\n', stderr: "" });
  },
);

test(
  "a wrong key fails without sitting through ten retries, and the next question gets a fresh process",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    await shell.answer("one");
    expect(await shell.ask("%status 401")).toMatchObject(failure(/401.*claude auth login/s));
    expect(shell.sandbox.apiRequests().length - 1).toBeLessThan(10);
    expect(await history(shell)).toEqual(["one", "%history"]);
    expect(shell.sandbox.claudeStarts()).toHaveLength(2);
  },
);

test("a claude whose login went stale is replaced for the next question", async () => {
  const shell = await openShell();
  await shell.answer("one");
  expect(await shell.ask("%stale-login two")).toMatchObject({ status: 1, stdout: "" });
  expect(await shell.answer("three")).toBe("echo: three");
  expect((await history(shell))[0]).toBe("one");
});

test("-q keeps errors", async () => {
  const shell = await openShell();
  shell.env.CLAUDE_CODE_MAX_RETRIES = "1";
  expect(await shell.ask("-q", "%status 429")).toMatchObject(failure(oneLine("429")));
});

test("a missing claude is status 127 with the fix, and costs one question, not the conversation", async () => {
  const shell = await openShell();
  shell.write("not-a-program", "");
  await shell.answer("one");
  for (const program of ["/no/such/claude", "./not-a-program", "/tmp", "no-such-claude"]) {
    shell.variables.CLAUDE_BIN = program;
    expect(await shell.ask("hello"), program).toMatchObject({ status: 127, stdout: "" });
  }
  expect((await shell.ask("hello")).stderr).toMatch(/^ask: no-such-claude .*CLAUDE_BIN/);
  delete shell.variables.CLAUDE_BIN;
  expect(await history(shell)).toEqual(["one", "%history"]);
});

test("a claude that fails at its start is status 1 with what it said, and costs one question", async () => {
  const shell = await openShell();
  writeProgram(shell, "broken", 'echo "bad settings file" >&2; exit 3');
  for (const expected of [["%history"], ["%history", "%history"]]) {
    shell.variables.CLAUDE_BIN = "./broken";
    const result = await shell.ask("hello");
    expect(result).toMatchObject(failure(/bad settings file/));
    expect(result.stderr).not.toContain("    at ");
    delete shell.variables.CLAUDE_BIN;
    expect(await history(shell)).toEqual(expected);
  }
});

test("a claude that dies in mid-answer is status 1, and the conversation goes on", async () => {
  const shell = await openShell();
  await shell.answer("one");
  expect(await shell.ask("%die two")).toMatchObject(failure(oneLine("claude")));
  expect(await shell.ask("%history")).toMatchObject({ stdout: expect.stringMatching(/^\["one",/), stderr: "" });
});

test("bad usage is status 2, names the option, and starts no claude", async () => {
  const shell = await openShell();
  for (const word of ["--nonsense", "-Z", "--stream=yes", "/help"])
    expect(await shell.ask(word, "hello")).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(word.split("=")[0]),
    });
  expect(shell.sandbox.claudeStarts()).toEqual([]);
});

test("when the transcript is gone, ask says so once and starts anew", { tags: ["real"] }, async () => {
  const shell = await openShell();
  await shell.answer("one");
  await killClaude(shell);
  rmSync(`${shell.env.HOME}/.claude/projects`, { recursive: true });
  const { stdout, stderr } = await shell.ask("two");
  expect(stdout).toBe("echo: two\n");
  expect(stderr.match(/transcript.*gone.*new/g)).toHaveLength(1);
  expect(await shell.ask("%history")).toMatchObject({ stdout: '["two","%history"]\n', stderr: "" });
  expect((await shell.json("/status")).turns).toBe(2);
});

test("when the transcript is unreadable, ask says so and starts anew", { tags: ["real"] }, async () => {
  const shell = await openShell();
  await shell.answer("one");
  await killClaude(shell);
  for (const file of transcripts(shell)) shell.write(file, "rubbish\n");
  expect(await shell.ask("%history")).toMatchObject({
    stdout: '["%history"]\n',
    stderr: expect.stringMatching(/transcript.*new/),
  });
});
