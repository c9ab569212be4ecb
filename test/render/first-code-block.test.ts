import { expect, test } from "vitest";
import { firstCodeBlock } from "../../src/render/first-code-block.ts";

test.each([
  ["the first of two", "Run:\n```sh\nls\n\npwd\n```\n```\nno\n```", "ls\n\npwd"],
  ["a block in a list", "1. Run:\n   - this\n     ```py\n     if x:\n         y\n     ```", "if x:\n    y"],
  ["a block in a quote", "> ```\n> ls\n> ```", "ls"],
  ["a tilde fence", "~~~\n```\nls\n~~~", "```\nls"],
  ["a longer fence around a shorter one", "````md\n```\nls\n```\n````", "```\nls\n```"],
  ["an unclosed block", "```sh\nls\n", "ls"],
  ["a block with CRLF", "```sh\r\nls\r\npwd\r\n```\r\n", "ls\npwd"],
  ["an empty block", "```\n```\n```\nno\n```", ""],
  ["a fence after indented code", "    no\n\n```\nls\n```", "ls"],
  ["a block with tabs", "```make\nall:\n\tcc a.c\n```", "all:\n\tcc a.c"],
  ["a block with tabs in a list", "- a\n  ```make\n  all:\n  \tcc\ta.c\n  ```", "all:\n\tcc\ta.c"],
  ["a block right after a tag", "<details>\n```\nls\n```\n</details>", "ls"],
])("firstCodeBlock finds %s", (_, markdown, code) => {
  expect(firstCodeBlock(markdown)).toBe(code);
});

test("inline code is not a block", () => {
  expect(firstCodeBlock("Use `ls` or\n```pwd``` here.")).toBeUndefined();
});
