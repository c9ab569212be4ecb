import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { environmentOf } from "../../src/protocol/environment.ts";
import { isTrusted } from "../../src/settings/trust.ts";
import { waitUntil } from "../support/sandbox.mjs";
import { bashTool, plantProject, requestLog, serverThatTouches, whatRan } from "../support/scene.ts";
import { openShell, sees, tool } from "../support/shell.ts";

const servers = (shell, ...names) => {
  const entries = names.map((name) => [name, serverThatTouches(`${shell.cwd}/${name}-ran`)]);
  shell.write(".mcp.json", JSON.stringify({ mcpServers: Object.fromEntries(entries) }));
};
const started = (shell, name) => waitUntil(() => existsSync(`${shell.cwd}/${name}-ran`));

test("a trusted repository's worktree is trusted, and a folder that only claims to be one is not", async () => {
  const shell = await openShell();
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@b", ...args], {
      cwd: shell.cwd,
      env: shell.env,
      stdio: "ignore",
    });
  git("init");
  git("commit", "--allow-empty", "-m", "first");
  git("worktree", "add", "../tree");
  shell.write("../forged/.git", `gitdir: ${shell.cwd}/.git/worktrees/tree\n`);
  const trusted = () => ["tree", "forged"].map((name) => isTrusted(shell.sandbox.path(name), environmentOf(shell.env)));
  expect(trusted()).toEqual([false, false]);
  await shell.answer("/trust");
  expect(trusted()).toEqual([true, false]);
});

test("a skipped AGENTS.md is named", async () => {
  const shell = await openShell();
  shell.write("AGENTS.md", "be kind");
  expect((await shell.ask("one")).stderr).toMatch(/skips AGENTS\.md/);
});

test("nothing loads from an untrusted folder above a trusted repository", { tags: ["real"] }, async () => {
  const shell = await openShell();
  const parent = plantProject(shell);
  await shell.answer("/untrust");
  shell.write("repository/.git/HEAD", "");
  shell.cd("repository");
  servers(shell, "own");
  expect((await shell.ask("/trust")).stderr).toMatch(/approved: own\n/);
  expect(await shell.answer(sees("planted instructions"))).toBe("false");
  await started(shell, "own");
  expect(whatRan(parent)).toEqual(["repository/own-ran"]);
});

test("a server runs only once it is approved, in claude or by /trust", { tags: ["real"] }, async () => {
  const shell = await openShell();
  servers(shell, "approved", "pending");
  const answers = { hasTrustDialogAccepted: true, enabledMcpjsonServers: ["approved"] };
  shell.write("~/.claude.json", JSON.stringify({ projects: { [shell.cwd]: answers } }));
  expect((await shell.ask("one")).stderr).toMatch(/^ask: the MCP server pending .*pending approval.*\/trust.*\n$/);
  await started(shell, "approved");
  expect((await shell.ask("two")).stderr).toBe("");
  expect(whatRan(shell.cwd)).toEqual(["approved-ran"]);

  await shell.answer("/trust");
  servers(shell, "pending", "later");
  expect((await shell.ask("three")).stderr).toContain("server later");
  await started(shell, "pending");
  expect(whatRan(shell.cwd)).not.toContain("later-ran");
});

test("trust from before servers were named becomes trust in those that the project has, and in no later one", async () => {
  const shell = await openShell();
  servers(shell, "old");
  shell.write("app/web/.mcp.json", JSON.stringify({ mcpServers: { below: { command: "true" } } }));
  const directories = { [shell.cwd]: true, "/distrusted": false };
  const file = shell.write("~/.local/state/cc-shell/trust.json", JSON.stringify({ version: 1, directories }));
  expect((await shell.ask("one")).stderr).toBe("");
  await started(shell, "old");
  const migrated = { version: 1, directories, servers: { [shell.cwd]: ["old", "below"] } };
  expect(JSON.parse(readFileSync(file, "utf8"))).toEqual(migrated);

  servers(shell, "old", "later");
  await shell.replaceHelper();
  expect((await shell.ask("two")).stderr).toMatch(/server later .* is pending/);
});

test("a clone below a trusted repository gives claude no instructions", { tags: ["real-only"] }, async () => {
  const shell = await openShell();
  for (const name of ["read", "cat", "mentioned", "own"]) {
    if (name !== "own") shell.write(`${name} (1)/.git/HEAD`, "");
    shell.write(`${name} (1)/file`, "text");
    for (const file of ["CLAUDE.md", ".claude/rules/a.md"]) shell.write(`${name} (1)/${file}`, `RULE_OF_${name}`);
  }
  await shell.answer("/trust");
  const { stderr } = await shell.ask(tool("Read", { file_path: `${shell.cwd}/read (1)/file` }));
  expect(stderr).toContain("read (1) is not trusted");
  await shell.answer(bashTool("cat 'cat (1)/file'"));
  await shell.answer('see @"mentioned (1)/file"');
  await shell.answer(tool("Read", { file_path: `${shell.cwd}/own (1)/file` }));
  await shell.answer("last");
  expect([...new Set(requestLog(shell).match(/RULE_OF_\w+/g))]).toEqual(["RULE_OF_own"]);
});
