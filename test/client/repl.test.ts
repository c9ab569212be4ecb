import { expect, test } from "vitest";
import { OPTIONS } from "../../src/ask/options/table.ts";
import { repeatedOptions } from "../../src/client/repl.ts";

const TABLE = { continue: { short: "c", help: "" }, ...OPTIONS };

test.each([
  ["-qcm opus", "--quiet --model opus"],
  ["--continue --chat=work --", "--chat work"],
  ["--system -c --system --", "--system -c --system --"],
])("of the opening options %s, each entry gets %s", (opening, repeated) => {
  expect(repeatedOptions(opening.split(" "), TABLE)).toEqual(repeated.split(" "));
});
