import { expect, test } from "vitest";
import { shapeAnswer } from "../../../src/ask/question/shape.ts";

test.each([
  ["ls -la\n", "ls -la"],
  ["Try this:\n```sh\n$ ls -la\n```\nIt lists.", "ls -la"],
  ["`ls -la`", "ls -la"],
  ["You can use `ls -la` for that.", "ls -la"],
  ["echo `date`", "echo `date`"],
  ["ls\x1b[2J\r", "ls␛[2J"],
])("--command makes %j into %j", (text, command) => {
  expect(shapeAnswer({ text }, { command: true })).toBe(command);
});

test("--schema fails without structured output, whatever the text", () => {
  expect(() => shapeAnswer({ text: "{}" }, { schema: "{}" })).toThrow("no JSON that fits");
});
