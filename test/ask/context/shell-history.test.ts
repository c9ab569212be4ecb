import { expect, test } from "vitest";
import { lastCommandIn } from "../../../src/ask/context/shell-history.ts";
import { enteredLinesIn } from "../../../src/protocol/entered-lines.ts";

const MAKE = { status: 2, line: "make" };
const entered = (line, facts) => ({ status: 0, line, ...facts });
const last = (...lines) => lastCommandIn(lines, "ask");

test.each([
  ["ask why"],
  ["ask"],
  ["cc-shell doctor"],
  ["cc_close"],
  ["echo x; ask /fix"],
  ["q why", { asked: true }],
  ["? a; b", { asked: true }],
])("%j with %j is a line of ours, and hides nothing", (line, facts) => {
  expect(last(MAKE, entered(line, facts))).toMatchObject({ line: "make", status: 2, since: [line] });
});

test.each([["asked"], ["task /fixtures"], ["? why"], ["make || ask why", { asked: true }]])(
  "%j with %j is a command",
  (line, facts) => expect(last(MAKE, entered(line, facts))).toMatchObject({ line, since: [] }),
);

test("a private line hides the command before it, also behind a question", () => {
  expect(last(MAKE, entered(""))).toBeUndefined();
  expect(last(MAKE, entered(""), entered("ask why"))).toBeUndefined();
});

test("a command is forgotten after fifty lines of ours", () => {
  const questions = (count) => Array(count).fill(entered("ask more"));
  expect(last(MAKE, ...questions(50)).line).toBe("make");
  expect(last(MAKE, ...questions(51))).toBeUndefined();
});

test("lines that were only shown stand in their order among ours", () => {
  const lines = [{ ...MAKE, since: ["a"] }, entered("ask b", { since: ["c"] })];
  expect(last(...lines).since).toEqual(["a", "ask b", "c"]);
});

test.each([
  ["an expansion", { line: "!!", history: "make all", added: true }, "make all"],
  [
    "a continued line",
    { line: "for i in 1; do", history: "for i in 1; do :; done", added: true },
    "for i in 1; do :; done",
  ],
  ["a paste", { line: "cd .\nls", history: "ls", added: true }, "cd .\nls"],
  ["a repeat that Enter saw", { line: "!!", history: "make all" }, "make all"],
  ["a line that Enter did not see", { line: "", history: "ls", added: true }, "ls"],
  ["an unseen line that ends as the last did", { status: 2, line: "", history: "make all", alike: true }, "make all"],
  ["an unseen line with another status", { line: "", history: "make all", alike: true }, undefined],
  ["an unseen line that the history dropped", { status: 2, line: "", history: "make all" }, undefined],
  ["a question that the history dropped", { line: "ask x", history: "other", asked: true }, "make"],
])("in bash, %s", (_, facts, wanted) => expect(last(MAKE, { status: 0, ...facts })?.line).toBe(wanted));

test("a request's lines begin at each status, and what is left of a dropped one is passed over", () => {
  const fields = "line=cut number=1 status=2 line=make began=1,5 ended=4 since=x status=0 line=q asked=1".split(" ");
  expect(enteredLinesIn(fields.map((field) => field.split("=")))).toMatchObject([
    { status: 2, line: "make", seconds: 2.5, since: ["x"], asked: false },
    { status: 0, line: "q", seconds: undefined, since: [], asked: true },
  ]);
});
