import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { generateSnippet } from "../../src/shells/snippet.ts";
import { REPO } from "../support/sandbox.mjs";

const location = { home: "/opt/it's here", node: "/opt/a b/node" };
const variants = ["ask", "my-ask"].flatMap((name) => [true, false].map((keys) => ({ name, keys, location })));

test.each(["zsh", "bash", "bash3", "fish"])("the launcher prints what the generator would for %s", (shell) => {
  const [first, ...rest] = execFileSync(join(REPO, "bin/cc-shell"), ["init", shell], { encoding: "utf8" }).split("\n");
  expect(first).toMatch(/^(set -gu )?__cc_home[= ]'.+'(; set -gu)? __cc_node[= ]'.+\/node'$/);
  expect(rest).toEqual(generateSnippet({ shell, name: "ask", keys: true, location }).split("\n").slice(1));
});

// shellcheck takes seconds, and the name and the keys fill separate parts of the snippet, so each value comes once.
test.each(variants.filter(({ name, keys }) => (name === "ask") !== keys))(
  "the bash snippet for $name, keys $keys, passes shellcheck",
  (options) => {
    const input = generateSnippet({ shell: "bash", ...options });
    expect(spawnSync("shellcheck", ["-s", "bash", "-f", "gcc", "-"], { input, encoding: "utf8" })).toMatchObject({
      stdout: "",
      status: 0,
    });
  },
);

test.each(variants)("the quoted body of the zsh snippet for $name, keys $keys, parses", (options) => {
  const parts = [...generateSnippet({ shell: "zsh", ...options }).matchAll(/builtin eval '([^']+)'/g)];
  expect(parts.at(-1)[1]).toContain("__cc_install_hooks");
  for (const [, input] of parts)
    expect(spawnSync("zsh", ["-fn"], { input, encoding: "utf8" })).toMatchObject({ stderr: "", status: 0 });
});

test.each(variants)("the fish snippet for $name, keys $keys, parses", (options) => {
  const input = generateSnippet({ shell: "fish", ...options });
  expect(spawnSync("fish", ["--no-config", "-n", "-c", input], { encoding: "utf8" })).toMatchObject({
    stderr: "",
    status: 0,
  });
});

test.each(["a b", "x;y", "$(id)", "", "-x", "if", "builtin", "cc_close", "__cc_call"])("--cmd refuses %j", (name) => {
  expect(() => generateSnippet({ shell: "bash", name, keys: true })).toThrow("--cmd takes a name");
});
