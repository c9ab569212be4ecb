import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { COMMANDS } from "../../src/ask/commands/table.ts";
import { OPTIONS } from "../../src/ask/options/table.ts";
import { SUBCOMMANDS } from "../../src/cli/command-table.ts";
import { generateManPage } from "../../src/cli/man-page.ts";
import { REPO } from "../support/sandbox.mjs";

test("the man page has each subcommand, option and slash command, and each variable of the manual", () => {
  const page = generateManPage();
  const terms = [...page.matchAll(/^\.TP\n(.*)/gm)].flatMap(([, term]) =>
    term.replace(/\\f.|\\&|\\/g, "").split(/,? /),
  );
  const documented = readFileSync(join(REPO, "docs/settings.md"), "utf8").match(/(?<=^\| `)[A-Z_]+/gm);
  const names = [
    ...Object.keys(SUBCOMMANDS),
    ...Object.keys(OPTIONS).map((option) => `--${option}`),
    ...Object.keys(COMMANDS).map((command) => `/${command}`),
    ...documented,
  ];
  expect(names.filter((name) => !terms.includes(name))).toEqual([]);
  expect(page).not.toMatch(/undefined|^'|^\.(?![A-Za-z]{1,2}\b)/m);
});
