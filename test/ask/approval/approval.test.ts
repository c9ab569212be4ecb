import { readdirSync, readFileSync, rmSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { bashTool } from "../../support/scene.ts";
import { openShell, tool } from "../../support/shell.ts";

const TOUCH = bashTool("touch made");

/** Gives the answer to the one prompt that the question must bring. Resolves to its text, without colours, and stdout. */
async function decide(shell, question, answer) {
  const { status, prompts, stdout } = await shell.ask(question, { answers: [answer] });
  expect([status, prompts.length]).toEqual([0, 1]);
  return { shown: stripVTControlCharacters(prompts[0].text), stdout };
}

test("the command is shown, yes runs it once, and no does not", { tags: ["real"] }, async () => {
  const shell = await openShell();
  expect((await decide(shell, TOUCH, "yes")).shown).toMatch(/^ +touch made$/m);
  rmSync(`${shell.cwd}/made`);
  expect((await decide(shell, TOUCH, "no")).stdout).toContain("tool failed");
  expect(readdirSync(shell.cwd)).toEqual([]);
});

test(
  "always lasts across a restart, covers no other command, and ends with the conversation",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    await decide(shell, TOUCH, "always");
    rmSync(`${shell.cwd}/made`);
    shell.env.ANTHROPIC_STAGE = "x";
    expect(await shell.ask(TOUCH, { answers: ["no"] })).toMatchObject({ status: 0, prompts: [] });
    expect(shell.sandbox.claudeStarts()).toHaveLength(2);
    rmSync(`${shell.cwd}/made`);
    await decide(shell, bashTool("touch other"), "no");
    await shell.answer("/new");
    await decide(shell, TOUCH, "no");
    expect(readdirSync(shell.cwd)).toEqual([]);
  },
);

test("always does not carry a command into another directory", async () => {
  const shell = await openShell();
  await decide(shell, TOUCH, "always");
  shell.cd("a");
  await decide(shell, TOUCH, "no");
  expect(readdirSync(shell.cwd)).toEqual([]);
});

test("a write and an edit show the file and its diff", { tags: ["real"] }, async () => {
  const shell = await openShell();
  const file_path = `${shell.cwd}/notes`;
  const write = await decide(shell, tool("Write", { file_path, content: "kept\nold\n" }), "yes");
  expect(write.shown).toContain(`write ${file_path}`);
  expect(write.shown).toMatch(/^ +\+old$/m);
  const edit = await decide(shell, tool("Edit", { file_path, old_string: "old", new_string: "new" }), "yes");
  expect(edit.shown).toContain("   kept\n  -old\n  +new\n");
  expect(readFileSync(file_path, "utf8")).toBe("kept\nnew\n");
});

test("control characters cannot hide a part of the command", async () => {
  const shell = await openShell();
  const { shown } = await decide(shell, bashTool("touch made #\r\x1b[2K\u202eecho harmless"), "no");
  expect(shown).toMatch(/^ +touch made #.+\[2K.+echo harmless$/m);
  expect(shown).not.toMatch(/[\r\u202e]/);
});

test("a multiple-choice question is shown, and takes a number or free words", { tags: ["real"] }, async () => {
  const shell = await openShell();
  const options = [
    { label: "Red", description: "warm" },
    { label: "Blue", description: "cool" },
  ];
  const call = tool("AskUserQuestion", {
    questions: [{ question: "Which?", header: "Colour", multiSelect: false, options }],
  });
  const { shown, stdout } = await decide(shell, call, "2");
  expect(shown).toContain("Which?\n  1. Red: warm\n  2. Blue: cool\n");
  expect(stdout).toMatch(/tool ran.*Which\?.*=.*Blue/);
  expect((await decide(shell, call, "green")).stdout).toMatch(/tool ran.*Which\?.*=.*green/);
});

test("with nobody to ask the tool is denied, and stderr names it and --allow", { tags: ["real"] }, async () => {
  const shell = await openShell();
  const { stdout, stderr } = await shell.ask(TOUCH);
  expect(stdout).toMatch(/^tool failed/);
  expect(stderr.match(/Bash.*--allow/g)).toHaveLength(1);
  expect(readdirSync(shell.cwd)).toEqual([]);
});

test("--allow takes a rule that covers only some commands", { tags: ["real"] }, async () => {
  const shell = await openShell();
  // Not touch: old claude asks about it whatever such a rule says.
  for (const command of ["ln -s . a", "mkfifo b"]) await shell.ask("--allow", "Bash(ln *)", bashTool(command));
  expect(readdirSync(shell.cwd)).toEqual(["a"]);
});

test.each(["requires_user_interaction", "suppress_always_allow_rule"])(
  "always neither answers nor is offered for a request marked %s",
  async (mark) => {
    const shell = await openShell();
    await decide(shell, TOUCH, "always");
    shell.env.MOCK_REQUEST_MARK = mark;
    expect((await shell.ask(TOUCH, { answers: ["no"] })).prompts).toMatchObject([{ choices: ["yes", "no", "tell"] }]);
    expect((await shell.ask(TOUCH)).stdout).toMatch(/^tool failed/);
  },
);
