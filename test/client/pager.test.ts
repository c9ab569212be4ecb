import stringWidth from "string-width";
import { expect, test } from "vitest";
import { Pager } from "../../src/client/pager.ts";
import { describeToolCall } from "../../src/render/tool-call.ts";

const SIZE = { columns: 80, rows: 24 };
const promptFor = (name, input) => `${describeToolCall(name, input, "/w", true)}\nAllow? `;
const height = (page) =>
  page.split("\n").reduce((sum, line) => sum + Math.max(1, Math.ceil(stringWidth(line) / 80)), 0);

test.each([" ", "\t", "\n", " \n"])("a run of %j does not push a command's start off the screen", (blank) => {
  const pager = new Pager(promptFor("Bash", { command: `touch HIDDEN;${blank.repeat(4000)}echo hello` }), SIZE);
  expect(pager.paged).toBe(false);
  expect(pager.page).toMatch(/touch HIDDEN;\s*⟨\d+ [a-z ]+⟩\s*echo hello/);
});

test.each([
  ["one long line", "Bash", { command: `FIRST ${": ; ".repeat(1000)}\nLAST` }],
  ["wide characters", "Bash", { command: `FIRST ${"漢".repeat(1200)}\nLAST` }],
  ["short runs of tabs", "Bash", { command: `FIRST ${"\t\t\t\t\t:".repeat(100)}\nLAST` }],
  ["many lines", "Write", { file_path: "new", content: `FIRST\n${"x\n".repeat(100)}LAST` }],
  ["a field", "mcp__a__b", { text: `FIRST ${"x".repeat(3000)}\nLAST` }],
])("%s is paged from the top, and each page fits and says whether there is more", (_name, name, input) => {
  const pager = new Pager(promptFor(name, input), SIZE);
  const pages = [pager.page];
  while (pages.at(-1).includes("THERE IS MORE") && pager.turn(" ")) pages.push(pager.page);
  expect(pages[0]).toMatch(/FIRST[^]*THERE IS MORE.*\nAllow\? $/);
  expect(pages.at(-1)).toMatch(/LAST[^]*the end.*\nAllow\? $/);
  expect(Math.max(...pages.map(height))).toBeLessThan(SIZE.rows);
  expect([pager.turn("y"), pager.turn("b"), pager.page]).toEqual([false, true, pages.at(-2)]);
});
