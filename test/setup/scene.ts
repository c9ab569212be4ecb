// A newcomer's first five minutes, in a terminal that cannot be read.
import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import { QUESTION } from "../support/model/zlib.mjs";
import { REPO } from "../support/sandbox.mjs";

export async function setUpAtPrompt({ open }) {
  const tab = open();
  await tab.enter("cc-shell setup");
  for (const question of [/Add it\? \[y\/N\]$/, /Turn the recorder on\? \[y\/N\]$/]) {
    await tab.shows(question);
    tab.press("y");
  }
  expect(await tab.prompt()).toBe(0);
  expect(tab.text()).toMatch(/^ok +claude [^]*the recorder starts with the next tab/m);
}

export async function playScene({ open, sandbox }) {
  await sandbox.run(join(REPO, "test/support/zlib-scene.sh"));
  const PATH = `${sandbox.path("home/bin")}:${sandbox.env.PATH}`;
  const tab = open(undefined, { PATH, CC_SHELL_CONTEXT: "failed", CLAUDE_ALLOWED_TOOLS: "Bash(make)" });
  await tab.run("make");
  await tab.run("git status -s; ls");
  await tab.enter(`? ${QUESTION}`);
  await tab.shows(/Read the output of `make`[^]*\]> sudo apt install zlib1g-dev$/);
  tab.press("\r");
  await tab.shows(/password:$/);
  tab.press("open-sesame\r");
  await tab.shows(/It builds now\.[^]*\]>$/);
  expect(existsSync(sandbox.path("work/pack"))).toBe(true);
}
