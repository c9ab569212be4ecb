import { expect, test } from "vitest";
import { codeBlocks, firstCodeBlock } from "../../src/render/code-blocks.ts";
import { MarkdownStream } from "../../src/render/markdown/stream.ts";

test.each([
  ["the first of two", "Run:\n```sh\nls\n\npwd\n```\n```\nno\n```", "ls\n\npwd"],
  ["a block in a list", "1. Run:\n   - this\n     ```py\n     if x:\n         y\n     ```", "if x:\n    y"],
  ["a block in a quote", "> ```\n> ls\n> ```", "ls"],
  ["a tilde fence", "~~~\n```\nls\n~~~", "```\nls"],
  ["a longer fence around a shorter one", "````md\n```\nls\n```\n````", "```\nls\n```"],
  ["a document with prose right below it", "```md\n# T\n```\nThen run:\n```\nls\n```\n", "# T"],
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

test.each([
  ["named blocks", "markdown", "# T\n```sh\nls\n```\ntext\n```js\nx\n```\nend"],
  ["a block at its very end", "md", "# T\n\n```sh\nls\n```"],
  ["bare blocks", "markdown", "Run:\n```\nls\n```\n\nThen\n\n```\npwd\n\n```\nend"],
  ["a block in a list", "markdown", "- ```sh\n  ls\n  ```\n1. b\n   ```sh\n   pwd\n   ```"],
  ["a longer fence", "markdown", "````md\n```\nls\n```\n````\nend"],
  ["a here-document", "sh", "cat <<'E'\n```js\nx\n```\nE"],
])("a block that holds %s is whole, for -x and on a terminal", (_, language, code) => {
  const answer = `Here:\n\`\`\`${language}\n${code}\n\`\`\`\n\n- next\n\`\`\`\nlast\n\`\`\`\n`;
  expect(codeBlocks(answer)).toEqual([
    { language, code },
    { language: "", code: "last" },
  ]);
  const stream = new MarkdownStream({ columns: 80, color: false });
  expect(stream.push(answer) + stream.end()).toBe(answer.replace("- next", "• next"));
});

test.each(["", "\n", "\n\nMore:\n```\nls\n```"])("a document may end with an empty line, before %j", (rest) => {
  expect(firstCodeBlock(`\`\`\`md\n# T\n\n\`\`\`${rest}`)).toBe("# T");
});
