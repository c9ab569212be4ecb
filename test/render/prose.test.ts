import { expect, test } from "vitest";
import { clipStart } from "../../src/render/ansi.ts";
import { wrapped } from "../../src/render/prose.ts";

test.each([
  ["one two three four", "one two\nthree four"],
  ["see /a/very/long/path now", "see\n/a/very/long/path\nnow"],
  ["one two\n  three four", "one two\n  three\nfour"],
  ["日本語 日本語", "日本語\n日本語"],
])("%j wraps at words", (text, expected) => expect(wrapped(text, 10)).toBe(expected));

test("a row that is being typed keeps its end and its spaces", () => {
  expect(clipStart("0123456789  a\n", 8)).toBe("…789  a↵");
});
