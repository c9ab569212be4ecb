import { readdirSync, renameSync } from "node:fs";
import { expect, test } from "vitest";
import { bashTool, history, lastClaude, lines, requestLog } from "../support/scene.ts";
import { openShell } from "../support/shell.ts";

const CONFIG = "~/.config/cc-shell/config.toml";

test("an option beats a slash command, which beats a variable, which beats the file", async () => {
  const shell = await openShell();
  shell.write(CONFIG, 'model = "from-file"');
  expect(await shell.answer("%model")).toBe("from-file");
  shell.variables.CLAUDE_MODEL = "from-variable";
  expect(await shell.answer("%model")).toBe("from-variable");
  await shell.answer("/model", "from-command");
  expect(await shell.answer("%model")).toBe("from-command");
  expect(await shell.answer("-m", "from-option", "%model")).toBe("from-option");
});

test("an edit of the file applies to the next question, in the same conversation", async () => {
  const shell = await openShell();
  for (const model of ["first", "second"]) {
    shell.write(CONFIG, `model = "${model}"`);
    expect(await shell.answer("%model")).toBe(model);
  }
  expect(await history(shell)).toEqual(["%model", "%model", "%history"]);
});

test("XDG_CONFIG_HOME moves the file, which may have a BOM, CRLF and non-ASCII paths", async () => {
  const shell = await openShell();
  const home = (shell.env.XDG_CONFIG_HOME = shell.sandbox.path("réglages"));
  shell.write(`${home}/cc-shell/config.toml`, '\ufeff# für mich\r\nmodel = "mine"\r\nsystem_file = "日本.md"\r\n');
  shell.write(`${home}/cc-shell/日本.md`, "standing order\n");
  expect(await shell.answer("%model")).toBe("mine");
  expect(requestLog(shell)).toContain("standing order");
});

test("claude_bin, allowed_tools and claude_args reach claude", { tags: ["real"] }, async () => {
  const shell = await openShell();
  renameSync(shell.sandbox.path("bin/claude"), `${shell.env.HOME}/my claude`);
  const servers = shell.write("mcp.json", '{"mcpServers":{}}');
  shell.write(
    CONFIG,
    lines(
      'claude_bin = "~/my claude"',
      'allowed_tools = "Bash(node:*)"',
      `claude_args = ["--mcp-config", "${servers}"]`,
    ),
  );
  expect(await shell.answer(bashTool("node -p 40+2"))).toBe('tool ran: "42"');
  expect(lastClaude(shell).argv.join(" ")).toContain(`--mcp-config ${servers}`);
});

test("an empty variable of tools beats the file's list", async () => {
  const shell = await openShell();
  shell.write(CONFIG, 'allowed_tools = "Bash"');
  shell.variables.CLAUDE_ALLOWED_TOOLS = "";
  expect((await shell.ask(bashTool("touch made"))).stdout).toContain("tool failed");
  expect(readdirSync(shell.cwd)).toEqual([]);
});

test.each([
  ['modle = "opus"', "modle", "model"],
  ['engine = "hot"', "engine", '"warm"'],
  ["idle_minutes = -1", "idle_minutes", "number of minutes"],
  ['claude_args = "--debug"', "claude_args", "array"],
  ["# mine\nmodel = opus", "line 2 (model = opus)", 'key = "value"'],
])("the fault in %j is named, with the file and the fix", async (toml, fault, fix) => {
  const shell = await openShell();
  const file = shell.write(CONFIG, lines(toml));
  const { status, stderr } = await shell.ask("hello");
  expect(status).toBe(2);
  for (const part of [file, fault, fix]) expect(stderr).toContain(part);
  expect(shell.sandbox.claudeStarts()).toEqual([]);
});

test("a broken file does not stop --help, and mending it needs no new shell", async () => {
  const shell = await openShell();
  shell.write(CONFIG, "model = opus\n");
  expect((await shell.ask("--help")).status).toBe(0);
  expect(await shell.ask("one")).toMatchObject({ status: 2, stdout: "" });
  shell.write(CONFIG, "");
  expect(await shell.answer("two")).toBe("echo: two");
});
