import { expect, test } from "vitest";
import { Row } from "../../../src/ask/steering/row.ts";

test.each([
  ["one\rtwo\r\nthr", ["one", "two"], "thr"],
  ["ab😀\x7f\x7fc d e\x17", [], "ac d "],
  ["old\x15new\x1b[A\x1bOB\x1bb\x1a\r\r", ["new"], ""],
  ["\x1b[200~a\rb\r\x1b[201~", [], "a\nb\n"],
])("%j enters %j and leaves %j", (keys, lines, left) => {
  const row = new Row();
  const entered = [];
  row.take(keys, (line) => entered.push(line) > 0);
  expect([entered, row.text]).toEqual([lines, left]);
});
