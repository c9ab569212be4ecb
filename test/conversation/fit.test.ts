import { expect, onTestFinished, test } from "vitest";
import { routeFor } from "../../src/ask/call/route.ts";
import { streamEngine } from "../../src/claude/engines/stream.ts";
import { Claude } from "../../src/conversation/supply/claude.ts";
import { fitOf } from "../../src/conversation/supply/fit.ts";
import { openShell } from "../support/shell.ts";

const needOf = async (shell) => ({ launch: (await routeFor(shell.session, shell.request([]), {})).launch });

// The fits are those of a spare, of a held claude, and of one that has finished its start.
test.each([
  ["nothing", () => {}, ["fits", "fits", "fits"]],
  ["another directory", (shell) => shell.cd("there"), ["fits", "unfit", "unfit"]],
  ["another model", (shell) => (shell.variables.CLAUDE_MODEL = "haiku"), ["unfit", "unfit", "fits"]],
  ["another key", (shell) => (shell.env.ANTHROPIC_API_KEY = "another"), ["unfit", "unfit", "unfit"]],
  ["new settings", (shell) => shell.write("~/.claude/settings.json", '{"a":1}'), ["stale", "stale", "stale"]],
])("a change of %s", async (_, change, expected) => {
  const shell = await openShell();
  const before = await needOf(shell);
  const claudes = ["claim", "initialize", undefined].map((hold) => new Claude(streamEngine, before, hold));
  onTestFinished(() => Promise.all(claudes.map(({ session }) => session.stop())));
  change(shell);
  const after = await needOf(shell);
  expect(claudes.map((claude) => fitOf(claude, after))).toEqual(expected);
});

test("only a claude that has read this transcript fits its resume, and one that has ended fits nothing", async () => {
  const shell = await openShell();
  const need = await needOf(shell);
  const claude = new Claude(streamEngine, need, "initialize");
  expect(fitOf(claude, { ...need, resume: { transcript: "/another.jsonl" } })).toBe("unfit");
  await claude.session.stop();
  expect(fitOf(claude, need)).toBe("unfit");
});
