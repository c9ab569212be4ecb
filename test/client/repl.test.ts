import { expect, test } from "vitest";
import { argumentsOf, repeatedOptions } from "../../src/client/repl.ts";

test.each([
  ["-qcm opus", "--quiet --model opus"],
  ["--continue --chat=work --", "--chat work"],
  ["--system -c --system --", "--system -c --system --"],
])("of the opening options %s, each entry gets %s", (opening, repeated) => {
  expect(repeatedOptions(opening.split(" "))).toEqual(repeated.split(" "));
});

test.each([
  ["--plan --effort high move  it", ["--plan", "--effort", "high", "move  it"]],
  ["--continue -n means?", ["--continue", " -n means?"]],
  ["--planet or -c", [" --planet or -c"]],
  ["what does --plan do", ["what does --plan do"]],
])("the entry %s is given as %j", (entry, args) => {
  expect(argumentsOf(entry)).toEqual(args);
});
