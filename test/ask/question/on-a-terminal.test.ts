import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { say } from "../../support/scene.ts";
import { openShell, tool } from "../../support/shell.ts";

test("--raw leaves the Markdown as it is", async () => {
  const shell = await openShell();
  expect(await shell.answer("--raw", say("# Title\n\n**bold**"), { terminal: true })).toBe("# Title\n\n**bold**");
});

test("a tool line names a file of this directory by its relative path", async () => {
  const shell = await openShell();
  const call = tool("Read", { file_path: shell.write("notes.txt", "content\n") });
  const { stderr } = await shell.ask(call, { terminal: { columns: 40 } });
  // The status line that came before it ends at a carriage return.
  expect(stripVTControlCharacters(stderr).split(/[\r\n]/)).toContain("· Read notes.txt → ok");
});

test("NO_COLOR leaves out the colours", async () => {
  const shell = await openShell();
  const show = () => shell.answer(say('# Title\n\n```python\ndef f(): return "x"\n```'), { terminal: true });
  const colour = /\[(\d+;)*[349]\d/;
  expect(await show()).toMatch(colour);
  shell.env.NO_COLOR = "1";
  const plain = await show();
  expect(stripVTControlCharacters(plain)).toMatch(/^def f/m);
  expect(plain).not.toMatch(colour);
});

test("code is highlighted and can be copied as it is, even where it is wider than the terminal", async () => {
  const shell = await openShell();
  const code = 'def greet(name):\n    return "a string that is a good deal wider than forty columns" + name';
  const shown = await shell.answer(say(`\`\`\`python\n${code}\n\`\`\``), { terminal: { columns: 40 } });
  expect(`\n${stripVTControlCharacters(shown)}\n`).toContain(`\n${code}\n`);
  expect(shown).toMatch(/\[[\d;]+mdef/);
});

test("with TERM=dumb no escape sequence is written", async () => {
  const shell = await openShell();
  shell.env.TERM = "dumb";
  for (const [question, stdout] of [
    ["%words 2 200", "w0 w1 \n"],
    ['%chunks ["# Title\\n", "**bold**"]', "# Title\n**bold**\n"],
  ])
    expect(await shell.ask(question, { terminal: true })).toMatchObject({ stdout, stderr: "" });
});
