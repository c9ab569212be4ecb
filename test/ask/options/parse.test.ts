import fc from "fast-check";
import { expect, test } from "vitest";
import { parseInvocation } from "../../../src/ask/options/parse.ts";
import { trailingOptionOf } from "../../../src/ask/options/trailing.ts";
import { awkwardText, SEEDED } from "../../support/arbitraries.mjs";

const parse = (line) => parseInvocation(line.split(" "));

test.each([
  ["what does ls -la do", {}, "what does ls -la do"],
  ["-q true or false", { quiet: true }, "true or false"],
  ["-n 1.10 0x10 1e3", { "no-stdin": true }, "1.10 0x10 1e3"],
  ["-qnm opus hi", { quiet: true, "no-stdin": true, model: "opus" }, "hi"],
  ["-m 1.10 -mhaiku hi", { model: "haiku" }, "hi"],
  ["--chat 007 --timeout=1.5 hi", { chat: "007", timeout: 1.5 }, "hi"],
  ["--each -0 -j8 -f a -f b.c x", { each: true, null: true, jobs: 8, file: ["a", "b.c"] }, "x"],
  ["- is a dash", {}, "- is a dash"],
  ["--- a/file", {}, "--- a/file"],
])("%s", (line, options, question) => {
  const parsed = parse(line);
  expect([parsed.options, parsed.words.join(" "), parsed.literal]).toEqual([options, question, false]);
});

test("after -- nothing is an option", () => {
  expect(parse("-q -- -x -- /new")).toMatchObject({ words: ["-x", "--", "/new"], literal: true });
});

test("an option's value arrives exactly", () => {
  fc.assert(
    fc.property(awkwardText, (text) => {
      expect(parseInvocation(["--system", text, "hi"]).options.system).toEqual([text]);
    }),
    SEEDED,
  );
});

test.each([
  ["--nope hi", "unknown option --nope"],
  ["-qz hi", "unknown option -z"],
  ["-m", "--model needs a value"],
  ["--json=yes hi", "--json takes no value"],
  ["--timeout soon hi", "--timeout takes a number"],
  ["--timeout 0 hi", "--timeout takes a number"],
  ["--each -j 17 hi", "from 1 to 16"],
  ["-j 2 hi", "go with --each"],
  ["--chat a --once hi", "--chat and --once"],
])("%s is a usage error", (line, message) => {
  expect(() => parse(line)).toThrow(expect.objectContaining({ status: 2, message: expect.stringContaining(message) }));
});

test.each([
  ["fix it --plan", "--plan"],
  ["fix it --effort high", "--effort high"],
  ["fix it --json --model opus", "--model opus"],
  ["fix it --timeout --plan", "--plan"],
  ["fix it --chat=work", "--chat=work"],
  ["fix it --chat work", "--chat work"],
  ["summarize -f notes.txt", "-f notes.txt"],
  ["is --json valid", undefined],
  ["what does --model do", undefined],
  ["explain ls -l", undefined],
  ["explain git push --force", undefined],
  ["why --constructor", undefined],
  ["--plan fix it", undefined],
  ["-- fix it --plan", undefined],
])("in %j, the option that was taken as text is %s", (line, option) => {
  expect(trailingOptionOf(parse(line))).toBe(option);
});
