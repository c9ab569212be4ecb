import { expect, test } from "vitest";
import { wideningFor } from "../../src/claude/widening.ts";

const rules = (toolName, ...contents) => ({
  type: "addRules",
  behavior: "allow",
  rules: contents.map((ruleContent) => ({ toolName, ruleContent })),
});
const EDITS = { type: "setMode", mode: "acceptEdits" };

test.each([
  ["a prefix", "Bash", [rules("Bash", "git add *", "make")], rules("Bash", "git add *", "make").rules],
  ["a folder by its whole path", "Read", [rules("Read", "//etc/**")], rules("Read", "//etc/**").rules],
  ["all edits", "Edit", [EDITS], "edits"],
])("%s is offered", (_name, tool, suggested, wider) => {
  expect(wideningFor(tool, suggested)).toEqual(wider);
});

test.each([
  ["the command itself", "Bash", [rules("Bash", "make")]],
  ["what would end its rule early in a list", "Bash", [rules("Bash", "a),Write,Bash(b *")]],
  ["a path that counts from the directory", "Read", [rules("Read", "/src/**")]],
  ["edits, for a command", "Bash", [EDITS]],
  ["edits, for a file elsewhere", "Edit", [EDITS, { type: "addDirectories" }]],
  ["a suggestion of another shape", "Bash", "anything"],
])("%s is not", (_name, tool, suggested) => {
  expect(wideningFor(tool, suggested)).toBeUndefined();
});
