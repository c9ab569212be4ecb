import { expect, test } from "vitest";
import { complete } from "../../src/client/repl-complete.ts";
import { environmentOf } from "../../src/protocol/environment.ts";
import { scratch } from "../support/scratch.mjs";

const CHATS = "home/.local/state/cc-shell/chats";
const record = (name) => JSON.stringify({ version: 1, id: "8c15deee-0388-43a0-95d8-a69a4e40ef2c", name });
const FILES = {
  "home/plan.md": "",
  "home/.claude/skills/deploy/SKILL.md": "Deploy.",
  "home/.claude/skills/deprecated/notes.md": "",
  "home/.config/cc-shell/roles/reviewer.md": "",
  [`${CHATS}/%43af%c3%a9%20notes/record.json`]: record("Café notes"),
  [`${CHATS}/%43af%c3%a9%20notes/turns.jsonl`]: "",
  [`${CHATS}/%43arted/record.json`]: record("Carted"),
  ".claude/commands/gist.md": "",
  "repo/.git/HEAD": "",
  "repo/.claude/commands/git/sync.md": "",
  "repo/in/src/main.ts": "",
  "repo/in/src/make.ts": "",
  "repo/in/src/.hidden": "",
  "repo/in/src/m\x1b[2J": "",
  "repo/in/my dir/a b.txt": "",
  "repo/in/café": "",
};

function completeIn(text: string) {
  const root = scratch(FILES);
  return complete(text, { cwd: `${root}/repo/in`, env: environmentOf({ HOME: `${root}/home` }) });
}

test.each([
  ["/stat", "/status "],
  ["/exi", "/exit "],
  ["/dep", "/deploy "],
  ["/gi", "/git:sync "],
  ["/model h", "/model haiku "],
  ["/resume Ca", "/resume Café notes "],
  ["/resume -m opus Café n", "/resume -m opus Café notes "],
  ["/status --js", "/status --json "],
  ["/fix -qm h", "/fix -qm haiku "],
  ["/fix --effort=x", "/fix --effort=xhigh "],
  ["/fix --role r", "/fix --role reviewer "],
  ["/fix -f s", "/fix -f src/"],
  ["it's in\n@s", "it's in\n@src/"],
  ["/why @src/mai", "/why @src/main.ts "],
  ["@~/p", "@~/plan.md "],
  ["@my", '@"my dir/'],
  ['@"my dir/', '@"my dir/a b.txt" '],
  ["@caf", '@"café" '],
])("Tab turns %j into %j", (typed, completed) => {
  expect(completeIn(typed).text).toBe(completed);
});

test.each(["", "me@s", "@nowhere/", "@café/", "see /stat", "what is --js", "/constructor "])(
  "Tab leaves %j alone",
  (typed) => expect(completeIn(typed)).toEqual({ text: typed, choices: [] }),
);

test("several matches are completed as far as they agree, without hidden files or control characters", () => {
  expect(completeIn("@src/")).toEqual({ text: "@src/ma", choices: ["main.ts", "make.ts"] });
});
