import { stripVTControlCharacters } from "node:util";
import fc from "fast-check";
import stringWidth from "string-width";
import { describe, expect, test } from "vitest";
import { MarkdownStream } from "../../../src/render/markdown/stream.ts";

const open = (options = {}) => new MarkdownStream({ columns: 40, color: true, ...options });
const render = (deltas, options = {}) => {
  const stream = open(options);
  return [deltas].flat().reduce((output, delta) => output + stream.push(delta), "") + stream.end();
};
const screen = (markdown, options = {}) => stripVTControlCharacters(render(markdown, options));
const soFar = (markdown) => stripVTControlCharacters(open().push(markdown));
const styled = (style, text) => `\x1b[${style}m${text}\x1b[0m`;
const lines = (...rows) => rows.map((row) => `${row}\n`).join("");

describe("prose", () => {
  test.each([
    ["**a**", styled(1, "a")],
    ["*a*", styled(3, "a")],
    ["_a_", styled(3, "a")],
    ["***a***", styled("1;3", "a")],
    ["~~a~~", styled(9, "a")],
    ["`*a*`", styled(36, "*a*")],
    ["`` a`b ``", styled(36, "a`b")],
    ["**`a`**", styled("1;36", "a")],
    ["**a**/**b**", `${styled(1, "a")}/${styled(1, "b")}`],
    ["**src/**", styled(1, "src/")],
    ["*args or *a*", `*args or ${styled(3, "a")}`],
    ["# a", styled("1;35", "a")],
    ["\\*a\\*", "*a*"],
  ])("%s is styled and loses its markers", (markdown, output) => {
    expect(render(markdown)).toBe(`${output}\n`);
  });

  test.each([
    "snake_case_name and _private",
    "2 * 3 * 4, 2*3*4 and x**2 + y**2",
    "*.ts, *.js, src/*/a* and test_*.py",
    "**/*.ts and src/**/lib/**",
    "f(*args, **kwargs) in __init__.py",
    "handlers[i](event) and [a] [b",
    "an open ` or **pair",
    "~/a and ~/b, C:\\Users\\me",
    "#hashtag -1 1.5",
  ])("%s stays as it was written", (text) => {
    expect(render(text)).toBe(`${text}\n`);
  });

  test.each([
    String.raw`C:\work\_build and D:\_out\*.obj`,
    String.raw`\\server\share\_x, \\nas, \\?\C:\a`,
    String.raw`..\_build .\.git %TEMP%\_a`,
    String.raw`C:\Program Files (x86)\_old`,
    String.raw`\d+\.\d+ and -exec rm {} \;`,
  ])("%s keeps its backslashes", (text) => {
    expect(render(text)).toBe(`${text}\n`);
  });

  test.each([
    [String.raw`1\. a\_b \- \+ \# \(c\) \$5\!`, "1. a_b - + # (c) $5!"],
    [String.raw`C:\\work\\\_a \\\\nas\\b`, String.raw`C:\work\_a \\nas\b`],
    [String.raw`C:\work\_a or b\_c\.\.\.`, String.raw`C:\work\_a or b_c...`],
  ])("%s loses its escapes", (markdown, text) => {
    expect(render(markdown)).toBe(`${text}\n`);
  });

  test.each([3, 12, 200])("inline code of %i options is never broken, wherever it stands", (count) => {
    const command = `ls  日本語${" --all".repeat(count)}`;
    for (const place of ["run it as `%` now", "> - **see `%`**", "a `` % `` b", "|a|b|\n|-|-|\n|x|do `%`|"])
      for (const color of [true, false])
        expect(screen(place.replace("%", command), { columns: 20, color })).toContain(command);
  });

  test.each(["`", "``"])("long inline code loses its %s as short code does, unless there is no colour", (ticks) => {
    const command = `ls${" --all".repeat(30)}`;
    const markdown = `run ${ticks}${command}${ticks}. Done`;
    expect(screen(markdown, { columns: 300 })).toBe(`run ${command}. Done\n`);
    expect(render(markdown, { columns: 300, color: false })).toBe(`${markdown}\n`);
  });

  test.each(["a ` b", "don`t", "no rule for `all'."])("the stray backtick of %s stays in a long line", (start) => {
    const text = `${start}${" word".repeat(30)}`;
    expect(render(text, { columns: 300 })).toBe(`${text}\n`);
  });

  test("inline code that does not fit on its row starts the next", () => {
    expect(screen("now run `git add -p` and so on", { columns: 14 })).toBe(lines("now run", "git add -p and", "so on"));
  });

  test("a link shows its text and its URL, once", () => {
    expect(screen("[the `docs`](http://a.b/c_(d)) [x.y](x.y)")).toBe("the docs (http://a.b/c_(d)) x.y\n");
  });

  test("each word shows as soon as it ends", () => {
    expect(soFar("one two thr")).toBe("one two");
    expect(soFar("- **one** two ")).toBe("• one two");
    expect(soFar("日本語の文章")).toBe("日本語の");
  });

  test.each(["*", "**", "`", "_", "~~", "["])("an unclosed %s holds back no more than a few words", (marker) => {
    expect(soFar(`see ${marker}${"word ".repeat(25)}`).match(/word/g)).toHaveLength(25);
  });

  test("a bold sentence of any length is bold", () => {
    expect(render(`**${"word ".repeat(30)}end** after`)).toContain(`${styled(1, "end")} after`);
  });

  test("lists and quotes wrap under their own text", () => {
    const markdown = lines(
      "1. one two three four five",
      "   - six seven eight nine",
      "- [x] ten",
      "> a b c d e f g h i j",
    );
    expect(screen(markdown, { columns: 19 })).toBe(
      lines(
        "1. one two three",
        "   four five",
        "   ◦ six seven",
        "     eight nine",
        "[x] ten",
        "│ a b c d e f g h i",
        "│ j",
      ),
    );
  });

  test("text without spaces wraps by its width, and a long URL is left whole", () => {
    expect(screen("日本語の文章。です", { columns: 12 })).toBe(lines("日本語の文", "章。です"));
    expect(screen("see https://example.com/path", { columns: 12 })).toBe(lines("see", "https://example.com/path"));
  });

  test("blank lines shrink to one, and a rule spans the screen", () => {
    expect(screen("\n\na\n\n\n* * *\n\n", { columns: 10 })).toBe(lines("a", "", "──────────"));
    expect(render("")).toBe("");
  });

  test("without colour the markers stay", () => {
    const markdown = lines("## Title", "**a** *b* `c` ~~d~~", "```sh", "ls", "```");
    expect(render(markdown, { color: false })).toBe(markdown);
  });
});

describe("code", () => {
  test("code in a list or quote starts at the left edge, with its tabs, blank lines and length", () => {
    const code = ["all:", `\tcc ${"*a* ".repeat(20)}`, "", "", "# done"];
    for (const [start, indent] of [
      ["1. a", "   "],
      ["> a", "> "],
    ]) {
      const block = ["```make", ...code, "```"].map((line) => indent + line);
      expect(screen(lines(start, ...block))).toContain(lines("─── make", ...code, "───"));
    }
  });

  test("each line is highlighted as soon as it ends", () => {
    expect(open().push("```python\nreturn 'a'\nx")).toContain(`${styled(35, "return")} ${styled(32, "'a'")}\n`);
  });

  test("a comment keeps its colour across lines, and no further", () => {
    expect(render("```js\n/* a\nif\n*/\nif\n```")).toContain(lines(styled(2, "if"), styled(2, "*/"), styled(35, "if")));
  });

  test("indented code is left as it is", () => {
    expect(render("a\n\n    *b*  c\n")).toBe("a\n\n    *b*  c\n");
  });
});

describe("tables", () => {
  test("wide characters and emoji line up", () => {
    expect(screen(lines("| a | n |", "|---|--:|", "| 日本 | 1 |", "| 🎉 | 200 |", "| `a|b` | \\| |"))).toBe(
      lines("a    │   n", "─────┼────", "日本 │   1", "🎉   │ 200", "a|b  │   |"),
    );
  });

  test("cells wrap to fit", () => {
    expect(screen(lines("|a|b|", "|-|-|", "|x|one two three four|"), { columns: 16 })).toBe(
      lines("a │ b", "──┼─────────────", "x │ one two", "  │ three four"),
    );
  });

  test("a table whose words do not fit side by side becomes records", () => {
    expect(screen(lines("|a|b|", "|-|-|", "|something|otherwise|extra|"), { columns: 14 })).toBe(
      lines("─".repeat(14), "a: something", "b: otherwise", "extra"),
    );
  });

  test("a long table shows before it ends", () => {
    expect(soFar(`|a|\n|-|\n${"|x|\n".repeat(120)}`)).toBe(`a\n─\n${"x\n".repeat(100)}`);
  });

  test("rows with no delimiter row are left as they are", () => {
    expect(screen("|  a  |\n|  b  |\nc")).toBe("|  a  |\n|  b  |\nc\n");
  });
});

describe("any input", () => {
  const piece = fc.constantFrom(
    ...["*", "**", "_", "__", "~~", "`", "[", "]", "](", ")", "\\", "|", "!", ".", " ", " ", " ", "\t", "    "],
    ...[
      "\n",
      "\n",
      "\r\n",
      "\n\n",
      "\n- ",
      "\n  - ",
      "\n> ",
      "\n# ",
      "\n1. ",
      "\n---\n",
      "\n```",
      "\n```js\n",
      "\n~~~\n",
    ],
    ...["\n|Q|Q|\n|-|-|\n|", "/*", '"', "\x1b[2J", "\x9b", "Q", "Word", "é", "日本語", "👩‍💻", "𠮷", "𠮷".repeat(260)],
    ...["Q".repeat(499), "🎉".repeat(499), "Word ".repeat(14)],
  );
  const markdown = fc.array(piece, { maxLength: 40, size: "max" }).map((pieces) => pieces.join(""));
  const look = fc.record({ columns: fc.constantFrom(1, 20, 40, 120), color: fc.boolean() });
  const check = (property) => fc.assert(property, { seed: 5, numRuns: process.env.TEST_FULL ? 300 : 60 });
  const slow = { timeout: 60_000 };

  test("the output does not depend on where the deltas were cut", slow, () => {
    check(
      fc.property(markdown, look, fc.array(fc.nat()), (text, options, points) => {
        const cuts = [0, ...points.map((point) => point % (text.length + 1)).sort((a, b) => a - b)];
        const deltas = cuts.map((cut, index) => text.slice(cut, cuts[index + 1]));
        const whole = render(text, options);
        expect(render(deltas, options)).toBe(whole);
        expect(render(text.split(""), options)).toBe(whole);
      }),
    );
  });

  test("no letter is lost", slow, () => {
    // Sorted, since wrapped cells interleave. Records repeat the header, which is all Q.
    const letters = (text) => (text.match(/[Wordé日本語𠮷]/gu) ?? []).sort();
    check(
      fc.property(markdown, look, (text, options) => {
        expect(letters(screen(text, options))).toEqual(letters(text));
      }),
    );
  });

  test("the only controls are styles that each piece resets, and none without colour", slow, () => {
    check(
      fc.property(fc.array(markdown, { maxLength: 3 }), look, (deltas, options) => {
        const stream = open(options);
        const pieces = [...deltas.map((delta) => stream.push(delta)), stream.end()];
        for (const output of pieces) {
          const rest = options.color ? output.replace(/\x1b\[[\d;]+m[^\x1b\n]+\x1b\[0m/g, "") : output;
          expect(rest).not.toMatch(/[^\P{Cc}\n\t]/u);
        }
        expect(pieces.join("")).toMatch(/^$|\n$/);
      }),
    );
  });

  test("a last word of any length is shown", () => {
    for (let length = 490; length < 510; length++) expect(render("x".repeat(length))).toBe(`${"x".repeat(length)}\n`);
  });

  test("a line of 200,000 words is wrapped in full", slow, () => {
    const rows = screen("word ".repeat(200_000)).trimEnd().split("\n");
    expect(rows).toHaveLength(25_000);
    expect(new Set(rows.map((row) => stringWidth(row)))).toEqual(new Set([39]));
  });
});
