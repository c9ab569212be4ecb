import { expect, test } from "vitest";
import { verdictIn } from "../../../src/ask/question/condition.ts";
import { TEXTS } from "../../../src/ask/briefing/texts.ts";
import { history, jsonLines, lines, requestLog, say } from "../../support/scene.ts";
import { openShell, sees } from "../../support/shell.ts";

test.each([
  ["yes", true, ""],
  ["Yes.\nIt adds a flag.", true, "It adds a flag."],
  ["**No** — only tests change", false, "only tests change"],
  ["\nNO, it does not", false, "it does not"],
  ["Yes. -1 is returned", true, "-1 is returned"],
  ["yes it does", true, "it does"],
  ["no because it is private", false, "because it is private"],
])("%j is an answer", (text, answer, reason) => expect(verdictIn(text)).toEqual({ answer, reason }));

test.each([
  "",
  "unknown",
  "Not sure",
  "Yesterday it did",
  "No idea",
  "No, I cannot tell: the file was denied",
  "No file was attached",
  "No-one knows",
  "Yes and no",
  "yes/no",
  "Yes?",
  "Yes if you count tests",
  "I think yes",
])("%j is neither", (text) => expect(() => verdictIn(text)).toThrow("neither yes nor no"));

test(
  "--if prints nothing, and tells by its status, in one request apart from the conversation",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    expect(await shell.ask("--if", say("Yes. It does."), { stdin: "a diff" })).toMatchObject({
      status: 0,
      stdout: "",
      stderr: "",
    });
    expect(shell.sandbox.apiRequests()).toHaveLength(1);
    expect(requestLog(shell)).toContain("a script branches on your reply");
    expect(await shell.ask("--if", say("no"), { terminal: true })).toMatchObject({ status: 1, stdout: "" });
    expect(await history(shell)).toEqual(["%history"]);
  },
);

test("no failure passes for an answer", async () => {
  const shell = await openShell();
  for (const question of [say("maybe"), "%status 400", "%status 404"])
    expect(await shell.ask("--if", question), question).toMatchObject({
      status: 3,
      stdout: "",
      stderr: expect.stringMatching(/^ask: /),
    });
  expect((await shell.ask("--if", { terminal: true })).status).toBe(2);
  expect((await shell.ask("--if", "/status")).status).toBe(2);
  shell.env.CLAUDE_BIN = "false";
  expect((await shell.ask("--if", "why")).status).toBe(3);
});

test("a late --if is refused, and claude is told of a pipe that was empty", async () => {
  const shell = await openShell();
  expect(await shell.ask("-q", "is it safe --if")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("before the question"),
  });
  expect(requestLog(shell)).toBe("");
  await shell.ask("--if", say("no"), { stdin: "" });
  expect(requestLog(shell)).toContain(TEXTS.emptyInput);
});

test("--json has the answer and the reason", async () => {
  const shell = await openShell();
  expect(await shell.json("--if", say("No.\nOnly tests."))).toMatchObject({
    answer: false,
    reason: "Only tests.",
    is_error: false,
  });
  expect(await shell.json("--if", say("maybe"))).toMatchObject({ answer: null, reason: null, is_error: true });
});

test("in a chat, the call for a yes or no is made with the notes off too, and ends with that question", async () => {
  const shell = await openShell();
  shell.variables.CC_SHELL_BRIEFING = "false";
  await shell.answer("--chat", "work", "--if", say("yes"));
  expect(requestLog(shell)).toContain("a script branches on your reply");
  expect(requestLog(shell)).not.toContain(TEXTS.revoked);
  expect(await shell.answer("--chat", "work", sees(TEXTS.revoked))).toBe("true");
});

test("with --each it prints the items that get a yes, and its status is that of grep", async () => {
  const shell = await openShell();
  const filter = (stdin, ...options) => shell.ask("--each", "-j", "1", "--if", ...options, '%say "{}"', { stdin });
  expect(await filter(lines("yes, a", "no", "Yes, b"))).toMatchObject({
    status: 0,
    stdout: lines("yes, a", "Yes, b"),
    stderr: "",
  });
  expect(await filter(lines("no"))).toMatchObject({ status: 1, stdout: "", stderr: "" });
  expect(await filter("maybe\0yes\0", "-0")).toMatchObject({
    status: 3,
    stdout: "yes\0",
    stderr: expect.stringContaining("item 1 (maybe) failed"),
  });
  expect(jsonLines((await filter(lines("no"), "--json")).stdout)).toMatchObject([{ input: "no", answer: false }]);
});

test("in a chat at a prompt, claude gets no tools that reach into the shell", async () => {
  const shell = await openShell();
  await shell.answer("--chat", "work", "--if", say("yes"), { interactive: true });
  expect(requestLog(shell)).toContain(TEXTS.noTools);
  expect(await shell.answer("--chat", "work", sees(TEXTS.tools), { interactive: true })).toBe("true");
});
