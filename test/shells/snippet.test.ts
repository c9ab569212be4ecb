import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { snippetFor } from "../../src/cli/init.ts";
import { generateSnippets } from "../../src/shells/snippet.ts";
import { REPO } from "../support/sandbox.mjs";

test.each(["zsh", "bash", "bash3", "fish"])("the launcher prints what init would for %s", (shell) => {
  const printed = execFileSync(join(REPO, "bin/cc-shell"), ["init", shell], { encoding: "utf8" });
  const withoutNode = (snippet) => snippet.replace(/(__cc_node[= ])'[^']+\/node'/, "$1");
  expect(withoutNode(printed)).toBe(withoutNode(snippetFor(shell, "ask", true)));
});

test.each(["zsh", "bash", "fish"])("the options for %s change only the first line", (shell) => {
  const [first, ...rest] = snippetFor(shell, "my-ask", false).split("\n");
  expect(first).toMatch(/__cc_cmd[= ]my-ask.*__cc_binds_keys[= ]""$/);
  expect(rest).toEqual(snippetFor(shell, "ask", true).split("\n").slice(1));
});

test("each snippet knows the edition that it was built in", () => {
  const { edition, ...files } = generateSnippets();
  expect(readFileSync(join(REPO, "shell/edition"), "utf8")).toBe(edition);
  for (const shell of ["zsh", "bash", "bash3", "fish"]) expect(files[`cc-shell.${shell}`]).toContain(edition.trim());
});

test("the quoted body of the zsh snippet parses", () => {
  const parts = [...snippetFor("zsh", "ask", true).matchAll(/builtin eval '([^']+)'/g)];
  expect(parts.at(-1)[1]).toContain("__cc_install_hooks");
  for (const [, input] of parts)
    expect(spawnSync("zsh", ["-fn"], { input, encoding: "utf8" })).toMatchObject({ stderr: "", status: 0 });
});

test.each(["a b", "x;y", "$(id)", "", "-x", "if", "builtin", "cc_close", "__cc_call"])("--cmd refuses %j", (name) => {
  expect(() => snippetFor("bash", name, true)).toThrow("--cmd takes a name");
});

// In a trap, a bare return gives the status of the command before the trap, not that of the function's last one.
test.each(["cc-shell.bash", "cc-shell.bash3", "keys.bash"])("every return in %s names its status", (file) => {
  expect(generateSnippets()[file].match(/^[^#\n]*\breturn *(;|$).*/gm)).toBeNull();
});
