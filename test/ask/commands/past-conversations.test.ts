import { expect, test } from "vitest";
import { deleteTranscripts, historyOf, script } from "../../support/lifecycle.ts";
import { say } from "../../support/scene.ts";
import { openShell } from "../../support/shell.ts";

test(
  "/log shows the questions and answers, the newest too, and no question that was taken back",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    await shell.answer("one");
    await shell.ask("%status 400");
    shell.cd("elsewhere");
    await shell.answer("--", "two", "@x");
    expect((await shell.answer("/log")).trimEnd()).toBe("> one\n\necho: one\n\n> two @x\n\necho: two @x");
  },
);

test("/log and /chats start no claude, and say so when there is nothing", async () => {
  const shell = await openShell();
  const saying = (text) => ({ status: 0, stdout: "", stderr: expect.stringContaining(text) });
  expect(await shell.ask("/log")).toMatchObject(saying("nothing has been asked"));
  expect(await shell.ask("/chats")).toMatchObject(saying("no conversations"));
  expect(await shell.answer("--json", "/chats")).toBe("[]");
  expect(shell.sandbox.claudeStarts()).toEqual([]);
});

test("/chats lists past conversations, the newest first, and no side question", { tags: ["real"] }, async () => {
  const first = await openShell();
  await first.answer("--chat", "work", "first");
  await first.answer("--chat", "work", "again");
  await first.close();
  const second = first.anotherShell();
  await second.answer("--once", "side");
  await second.answer("second", { stdin: "data\n" });
  await second.close();
  const third = first.anotherShell();
  expect(await third.json("/chats")).toMatchObject([{ title: "second" }, { name: "work", turns: 2 }]);
  expect((await third.answer("/chats")).split("\n")[1]).toMatch(/^ {2}\w{8} {2}\[work\] first .*work {2}just now$/);
});

test("/resume by id makes an ended shell's conversation this shell's", { tags: ["real"] }, async () => {
  const ended = await openShell();
  const { conversation_id } = await ended.json("one");
  await ended.close();
  const shell = ended.anotherShell();
  shell.cd("elsewhere");
  expect(await shell.answer("other")).toBe("echo: other");
  await shell.answer("/resume", conversation_id);
  expect(await historyOf(shell)).toEqual(["one", "%history"]);
});

test("after /resume by name, plain questions join that chat, until /new", async () => {
  const shell = await openShell();
  for (const line of ["--chat work one", "/resume work", "two", "/new", "three"])
    await shell.answer(...line.split(" "));
  await shell.close();
  expect(await historyOf(shell.anotherShell(), "--chat", "work")).toEqual(["one", "two", "%history"]);
});

test("resuming a conversation that a live shell holds does not fork it", { tags: ["real"] }, async () => {
  const shell = await openShell();
  const { conversation_id } = await shell.json("one");
  await script(shell, `ask -n /resume ${conversation_id}; ask -n two`);
  expect(await historyOf(shell)).toEqual(["one", "two", "%history"]);
});

test("/resume of something unknown, or of nothing, keeps the conversation", async () => {
  const shell = await openShell();
  await shell.answer("one");
  expect(await shell.ask("/resume", "nowhere")).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(/nowhere.*\/chats/),
  });
  expect(await shell.ask("/resume")).toMatchObject({ status: 2, stdout: "" });
  expect(await historyOf(shell)).toEqual(["one", "%history"]);
});

test("/resume says so when claude has deleted an unnamed transcript", async () => {
  const shell = await openShell();
  const { conversation_id } = await shell.json("one");
  await shell.close();
  await deleteTranscripts(shell);
  expect(await shell.anotherShell().ask("/resume", conversation_id)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("gone"),
  });
});

test("/open without a terminal is a usage error", async () => {
  const shell = await openShell();
  expect(await shell.ask("/open")).toMatchObject({ status: 2, stderr: expect.stringContaining("terminal") });
  expect(shell.sandbox.claudeStarts()).toEqual([]);
});

test(
  "/log shows a custom command as it was typed, and none that claude carried out itself",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    shell.write("~/.claude/commands/greet.md", "Greet $ARGUMENTS");
    await shell.answer("/greet", "Ada");
    await shell.answer("-m", "opus", "two");
    expect(await shell.answer("/log")).toBe("> /greet Ada\n\necho: Greet Ada\n\n> two\n\necho: two");
  },
);

test("/log goes through the pager only on a terminal that it does not fit", async () => {
  const shell = await openShell();
  shell.env.PAGER = "my-pager -x";
  await shell.answer(say("line\n\n".repeat(15)));
  const runs = [];
  const withStatus = (status) => async (program) => (runs.push(program), { status, output: "" });
  expect(await shell.ask("/log", { terminal: true })).toMatchObject({ needs: "program", stdout: "" });
  expect(await shell.answer("/log", { terminal: { rows: 50 }, runProgram: withStatus(0) })).toContain("line");
  expect(await shell.answer("/log", { runProgram: withStatus(0) })).toContain("line");
  expect(await shell.answer("/log", { terminal: { rows: 24 }, runProgram: withStatus(0) })).toBe("");
  expect(runs).toMatchObject([{ args: ["-c", "my-pager -x"], input: expect.stringContaining("line") }]);
  expect(await shell.answer("/log", { terminal: { rows: 24 }, runProgram: withStatus(127) })).toContain("line");
});
