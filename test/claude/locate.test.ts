import { chmodSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { findClaude } from "../../src/claude/launch.ts";
import { claudeOfAlias, claudeOffPath } from "../../src/claude/locate.ts";
import { environmentOf } from "../../src/protocol/environment.ts";
import { scratch } from "../support/scratch.mjs";

function homeWith(...programs) {
  const home = scratch(Object.fromEntries(programs.map((path) => [path, "#!/bin/sh\n"])));
  for (const path of programs) chmodSync(join(home, path), 0o755);
  return home;
}

test("the places are tried in order, and a manager's newest Node first", () => {
  const places = [
    ".local/bin",
    ".claude/local",
    ".nvm/versions/node/v20.19.0/bin",
    ".nvm/versions/node/v20.9.0/bin",
    ".local/share/nvm/v22.1.0/bin",
    ".local/share/fnm/node-versions/v20.1.0/installation/bin",
    "Library/Application Support/fnm/node-versions/v20.1.0/installation/bin",
    ".asdf/installs/nodejs/20.1.0/bin",
    ".local/share/mise/installs/node/20.1.0/bin",
    ".nodenv/versions/20.1.0/bin",
    ".volta/tools/image/packages/@anthropic-ai/claude-code/bin",
    ".volta/tools/image/node/20.1.0/bin",
    "our-node/bin",
  ].map((directory) => `${directory}/claude`);
  const HOME = homeWith(...places);
  const search = () => claudeOffPath({ HOME }, join(HOME, "our-node/bin/node"));
  for (const place of places) {
    expect(search()).toBe(join(HOME, place));
    rmSync(join(HOME, place));
  }
  expect(search()).toBeUndefined();
});

test("a manager's variable moves its place", () => {
  const root = homeWith("versions/node/v20.1.0/bin/claude");
  expect(claudeOffPath({ HOME: scratch(), NVM_DIR: root }, "/nowhere/node")).toContain(root);
});

test("PATH wins, and a program that the user has named is looked for nowhere else", () => {
  const HOME = homeWith(".local/bin/claude", "path/claude");
  const find = (bin, PATH) => findClaude({ bin, cwd: "/", env: environmentOf({ HOME, PATH }) });
  expect(find("claude", "/nowhere")).toBe(`${HOME}/.local/bin/claude`);
  expect(find("claude", `${HOME}/path`)).toBe(`${HOME}/path/claude`);
  expect(() => find("/nowhere/claude", `${HOME}/path`)).toThrow("was not found");
  expect(() => find("my-claude", `${HOME}/path`)).toThrow("was not found");
});

test.each([
  ["~/a/claude", "a/claude"],
  ["$HOME/a/claude --model opus", "a/claude"],
  ['"${HOME}/b c/claude" ', "b c/claude"],
  ["~/b\\ c/claude", "b c/claude"],
  ["~/'b c'/claude", "b c/claude"],
  ["claude-code", "path/claude-code"],
  ["alias claude='~/'\\''b c'\\''/claude'\n", "b c/claude"],
  ["alias claude ~/a/claude", "a/claude"],
  ["claude --verbose", undefined],
  ["npx claude", undefined],
  ["$(echo ~/a/claude)", undefined],
  ["bin/sh", undefined],
  ["", undefined],
])("the alias %j names %s", (alias, program) => {
  const HOME = homeWith("a/claude", "b c/claude", "path/claude-code", "path/npx");
  expect(claudeOfAlias(alias, { HOME, PATH: `${HOME}/path` })).toBe(program && join(HOME, program));
});
