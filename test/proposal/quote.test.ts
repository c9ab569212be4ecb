import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { quote } from "../../src/proposal/quote.ts";
import { awkwardText, SEEDED } from "../support/arbitraries.mjs";

test.each([
  ["sh"],
  ["bash"],
  ["zsh", "-f"],
  ["zsh", "-f", "-o", "rc_quotes"],
  ["fish", "--no-config", "-c", "cat | source"],
])("a quoted word is the same text to %s %s %s %s", (shell, ...flags) => {
  const words = fc.sample(awkwardText, SEEDED);
  const output = execFileSync(shell, flags, {
    input: `printf '%s\\0' ${words.map(quote).join(" ")}`,
    encoding: "utf8",
  });
  expect(output.split("\0").slice(0, -1)).toEqual(words);
});
