import { expect, test } from "vitest";
import { respellMentions } from "../../src/input/mentions.ts";
import { environmentOf } from "../../src/protocol/environment.ts";
import { openShell, sees } from "../support/shell.ts";

const SCREENSHOT = "Shot at 9.41\u202fAM.png";

async function openRespeller() {
  const shell = await openShell();
  for (const name of ["my notes.txt", "it's (1).txt", "plain.txt", "back\\slash", SCREENSHOT, "~/at home"])
    shell.write(name, "");
  return {
    cwd: shell.cwd,
    respell: (word) => respellMentions(word, { cwd: shell.cwd, env: environmentOf(shell.env) }),
  };
}

test("a dropped file is mentioned, however the terminal quoted it", async () => {
  const { cwd, respell } = await openRespeller();
  const spellings = [
    ["see @my\\ notes.txt now", 'see @"my notes.txt" now'],
    ["see @'my notes.txt' and @'plain.txt'", 'see @"my notes.txt" and @"plain.txt"'],
    ["what's @it\\'s\\ \\(1\\).txt?", `what's @"it's (1).txt"?`],
    ["@'it'\\''s (1).txt', please", `@"it's (1).txt", please`],
    [`see @'it'"'"'s (1).txt'`, `see @"it's (1).txt"`],
    [`see @file://${cwd}/my%20notes.txt`, `see @"${cwd}/my notes.txt"`],
    [`see @${SCREENSHOT.replaceAll(" ", "\\ ")}`, `see @"${SCREENSHOT}"`],
    ["see\n@~/at\\ home", 'see\n@"~/at home"'],
    ["@my notes.txt", '@"my notes.txt"'],
  ];
  for (const [typed, sent] of spellings) expect(respell(typed)).toBe(sent);
});

test("what claude reads already, and what names no file, stays as typed", async () => {
  const { respell } = await openRespeller();
  const words = ['@plain.txt, @"my notes.txt"', "@echo\\ off @'here' @'open @\\", "me@my\\ notes.txt", "@back\\slash"];
  for (const word of [...words, "@file://host/%zz", "@'\0'", "@' ".repeat(20_000)]) expect(respell(word)).toBe(word);
});

test("claude gets a dropped file, but not after --", { tags: ["real"] }, async () => {
  const shell = await openShell();
  shell.write("my notes.txt", "the-secret");
  const question = `explain @my\\ notes.txt ${sees("the-secret")}`;
  expect(await shell.answer("--", question)).toBe("false");
  expect(await shell.answer(question)).toBe("true");
});
