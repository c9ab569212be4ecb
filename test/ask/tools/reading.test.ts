import { expect, test } from "vitest";
import { partOf } from "../../../src/ask/tools/output.ts";
import { lastToolResult, openPrompt, ownTool } from "../../support/prompt.ts";
import { REPO } from "../../support/sandbox.mjs";
import { requestLog, setClaudeSettings, startCount } from "../../support/scene.ts";
import { tool } from "../../support/shell.ts";

async function afterAFailure(context) {
  const prompt = await openPrompt(context);
  prompt.run("make", 2, "no zlib.h");
  prompt.run("ls", 0, "listed-file");
  return prompt;
}

const USES = {
  "a failure's output": ownTool("output", { command: "make" }),
  "the failures": ownTool("recent", { failed_only: true }),
  "another output": ownTool("output", { number: 2 }),
  "the list": ownTool("recent"),
  "a name": ownTool("lookup", { name: "sh" }),
};

test.each([
  ["always", "given given given given given"],
  ["failed", "given given asked asked asked"],
  ["ask", "asked asked asked asked asked"],
  ["never", "refused refused refused refused refused"],
])("with context %s, the uses are: %s", async (context, expected) => {
  const { shell, ask } = await afterAFailure(context);
  const outcomes = [];
  for (const use of Object.values(USES)) {
    const { prompts, reply, stderr } = await ask(use, { answers: ["no"] });
    outcomes.push(prompts.length > 0 ? "asked" : reply.startsWith("tool ran") ? "given" : "refused");
    expect(stderr.match(/· Read /g)).toHaveLength(1);
  }
  expect(outcomes.join(" ")).toBe(expected);
  expect(requestLog(shell).includes("no zlib.h")).toBe(["always", "failed"].includes(context));
  expect(requestLog(shell).includes("listed-file")).toBe(context === "always");
});

test("an approval shows what would be sent, and always lasts for the conversation", { tags: ["real"] }, async () => {
  const { shell, ask } = await afterAFailure("ask");
  // With this rule, claude itself does not ask.
  setClaudeSettings(shell, { permissions: { allow: ["mcp__cc-shell"] } });
  const told = await ask(USES["another output"], { answers: ["tell it is mine"] });
  expect(told.prompts[0].text).toMatch(/^Claude wants to read the output of `ls`.*\n {2}listed-file\n/s);
  expect(told.stderr).toContain("· Read the output of `ls` → denied\n");
  expect(lastToolResult(shell)).toMatch(/^The user denied this\. They said: it is mine$/m);
  expect((await ask(USES["another output"])).reply).toContain("not at a terminal");

  await ask(USES["another output"], { answers: ["always"] });
  expect(lastToolResult(shell)).toContain("listed-file");
  expect(await ask(USES["the list"], { answers: [] })).toMatchObject({
    prompts: [],
    reply: expect.stringContaining("Number 1 (status 2, 1.5 s"),
  });
  await ask("/new");
  expect((await ask(USES["the list"], { answers: ["no"] })).prompts).toHaveLength(1);
});

test(
  "a script and a side question have no such tools, and other askers get nothing from them",
  { tags: ["real"] },
  async () => {
    const { shell, ask } = await afterAFailure("failed");
    const use = USES["a failure's output"];
    expect(await shell.anotherShell().answer(use)).toContain("No such tool");
    expect((await ask("--once", use)).reply).toContain("No such tool");
    await ask("hello");
    const starts = startCount(shell);
    for (const sender of ["socket", "web", "joined"])
      expect((await ask(use, { sender })).reply).toContain("only a question that");
    await ask("--bg", use);
    expect((await ask("/wait")).reply).toContain("only a question that");
    expect(requestLog(shell)).not.toContain("no zlib.h");
    expect(startCount(shell)).toBe(starts);
  },
);

test("secrets are masked, cannot be searched for, and a credential file's output is withheld", async () => {
  const { shell, run, ask } = await openPrompt();
  shell.env.DB_PASSWORD = "Zq81hunterPP";
  shell.write("~/.pgpass", "db:5432:x:u:Xk29fjq0Lm\n");
  run("connect Zq81hunterPP", 0, "welcome Zq81hunterPP");
  run("cat ~/.pgpass", 0, "db:5432:x:u:Xk29fjq0Lm");
  run("true");
  await ask(ownTool("recent"));
  expect(lastToolResult(shell)).toContain("connect [masked]");
  await ask(ownTool("output", { number: 1, from: 1 }));
  expect(lastToolResult(shell)).toContain("welcome [masked]");
  await ask(ownTool("output", { command: "Zq81h" }));
  expect(lastToolResult(shell)).toBe("no recent command matches that");
  expect((await ask(ownTool("output", { command: "cat" }))).stderr).toContain(
    "no output: it names the credential file",
  );
  expect(requestLog(shell)).not.toMatch(/Zq81hunterPP|Xk29fjq0Lm/);
});

test(
  "once claude has read an output, it reads outside the project only with approval",
  { tags: ["real-only"] },
  async () => {
    const { shell, ask } = await afterAFailure("failed");
    const read = tool("Read", { file_path: shell.write("~/diary.txt", "dear diary") }).replaceAll("/", "\\u002f");
    expect((await ask(read)).reply).toContain("dear diary");
    await ask(USES["a failure's output"]);
    expect((await ask(read)).stderr).toContain("outside the project");
  },
);

test("the sdk engine serves the tools too", { tags: ["real-only"] }, async () => {
  const { shell, ask } = await afterAFailure("failed");
  Object.assign(shell.env, { NODE_PATH: `${REPO}/.cache/sdk/node_modules`, CC_SHELL_ENGINE: "sdk" });
  expect((await ask(USES["a failure's output"])).reply).toContain("no zlib.h");
});

test("our server is no reason to restart claude for an export, as a user's would be", { tags: ["real"] }, async () => {
  const { shell, ask } = await openPrompt();
  await ask("one");
  shell.env.SOMETHING = "new";
  await ask("two");
  expect(startCount(shell)).toBe(1);
});

test.each([
  ["output", { number: "1" }, "number takes a value of type integer"],
  ["output", { lines: 3 }, "there is no parameter lines, only command, number, from, to"],
  ["output", { number: 99 }, "no recent command matches that"],
  ["lookup", {}, "name takes a value of type string"],
  ["lookup", { name: "../file" }, "name takes one command name, with no space or slash"],
])("%s refuses %j", async (name, input, message) => {
  const { shell, ask } = await afterAFailure("always");
  expect((await ask(ownTool(name, input))).stderr).toContain(`→ refused\n│ ${message}\n`);
  expect(lastToolResult(shell)).toBe(message);
});

test("ranges reach every line of a long output, each within 16 KB", () => {
  const lines = Array.from({ length: 5000 }, (_, index) => `line ${index + 1}`);
  const reading = { text: lines.join("\n") };
  expect(partOf(reading, {})).toMatch(/^It printed 5000 lines\.\nIts output:\nline 1\n.*left out.*line 5000$/s);
  const read = [];
  while (read.length < lines.length) {
    const [heading, ...part] = partOf(reading, { from: read.length + 1 }).split("\n");
    expect(heading).toBe(`Lines ${read.length + 1} to ${read.length + part.length} of the 5000 of its output:`);
    expect(part.join("\n").length).toBeLessThanOrEqual(16_000);
    read.push(...part);
  }
  expect(read).toEqual(lines);
  expect(partOf(reading, { to: 2 })).toMatch(/:\nline 1\nline 2$/);
  for (const range of [{ from: 0 }, { from: 5001 }, { from: 3, to: 2 }])
    expect(partOf(reading, range)).toContain("no such lines");
  expect(partOf({ text: "x".repeat(1e5) }, { from: 1 }).length).toBeLessThan(16_100);
});
