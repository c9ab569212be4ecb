import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { approvalKey, isApproved, wholeToolKey } from "../../../src/ask/approval/scope.ts";

test.each([
  ["SandboxNetworkAccess", { host: "a.test" }, { host: "a.test" }, { host: "b.test" }],
  ["Grep", { path: "/a", pattern: "x" }, { path: "/a", pattern: "y" }, { path: "/b", pattern: "x" }],
  ["Glob", { pattern: "/a/*" }, { pattern: "/a/*" }, { pattern: "/b/*" }],
  ["WebFetch", { url: "https://a.test/1" }, { url: "https://a.test/2" }, { url: "https://b.test/1" }],
  ["Skill", { skill: "review" }, { skill: "review" }, { skill: "deploy" }],
  ["mcp__ssh__run", { command: "ls", host: "a" }, { host: "a", command: "ls" }, { command: "ls", host: "b" }],
  ["NewTool", { a: 1 }, { a: 1 }, { a: 2 }],
])("always, for %s %j, covers %j and not %j", (name, input, covered, other) => {
  const approved = [approvalKey({ name, input }, "/w")];
  expect([covered, other].map((one) => isApproved({ name, input: one }, "/w", approved))).toEqual([true, false]);
});

test("a stored approval of a whole tool holds for a server's tool, and not for every host", () => {
  const stored = (name) =>
    createHash("sha256")
      .update(JSON.stringify([name]))
      .digest("hex");
  const holds = (name) => isApproved({ name, input: { host: "a.test" } }, "/w", [stored(name)]);
  expect(["mcp__tix__get", "SandboxNetworkAccess"].map(holds)).toEqual([true, false]);
  expect(wholeToolKey({ name: "mcp__tix__get" })).toBe(stored("mcp__tix__get"));
});
