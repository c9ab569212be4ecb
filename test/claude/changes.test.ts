import { readdirSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { historyOf } from "../support/lifecycle.ts";
import { waitUntil } from "../support/sandbox.mjs";
import { bashTool, gateIn, hookOn, setClaudeSettings, setServers, startCount, writeProgram } from "../support/scene.ts";
import { openShell, tool } from "../support/shell.ts";

const write = (shell, name) => tool("Write", { file_path: `${shell.cwd}/${name}`, content: "" });
const lastRequest = (shell) => shell.sandbox.apiRequests().at(-1);

/** With a tool that needs no grant, and that has run once. */
async function shellWithBash(options) {
  const shell = await openShell(options);
  shell.variables.CLAUDE_ALLOWED_TOOLS = "Bash";
  shell.env.GONE = "here";
  const run = async (command) => JSON.parse((await shell.answer(bashTool(command))).split("tool ran: ")[1]);
  return { shell, run, begin: () => run("true") };
}

describe("a grant", () => {
  test("comes and goes in the running claude, where that can be read back", { tags: ["real"] }, async () => {
    const shell = await openShell();
    await shell.answer("one");
    await shell.answer("--allow", "Bash(git log *), Write", write(shell, "granted"));
    await shell.answer(write(shell, "refused"));
    expect(readdirSync(shell.cwd)).toEqual(["granted"]);
    expect(startCount(shell)).toBe(1);
  });

  test("leaves the project's deny rules in force", { tags: ["real-only"] }, async () => {
    const shell = await openShell();
    shell.write(".claude/settings.json", JSON.stringify({ permissions: { deny: ["Edit(locked*)"] } }));
    await shell.answer("one");
    await shell.answer("--allow", "Edit,Write", write(shell, "locked"));
    await shell.answer("--allow", "Edit,Write", write(shell, "open"));
    expect(readdirSync(shell.cwd).sort()).toEqual([".claude", "open"]);
  });

  test("for a path from the directory is an argument, which a setting would read otherwise", async () => {
    const shell = await openShell();
    await shell.answer("one");
    await shell.answer("--allow", "Edit(/src/**)", "two");
    expect(shell.sandbox.claudeStarts()[1].argv.join(" ")).toContain("WebSearch,Edit(/src/**)");
  });

  test.each([
    ["in place", ["one"]],
    ["as an argument", []],
  ])("given %s does not serve a turn that claude begins by itself", { tags: ["real-only"] }, async (_, earlier) => {
    const shell = await openShell();
    const gate = gateIn(shell);
    for (const question of earlier) await shell.answer(question);
    // The task's description comes back in its notification, where the fake API takes it for a directive.
    const description = `\n${write(shell, "unasked")}\n`;
    const command = `until [ -e ${gate.path} ]; do sleep 0.05; done`;
    await shell.answer("--allow", "Bash,Write", tool("Bash", { command, description, run_in_background: true }));
    gate.open();
    await waitUntil(() => /has ended with that question|not at a terminal/.test(JSON.stringify(lastRequest(shell))));
    expect(readdirSync(shell.cwd)).toEqual([]);
  });
});

describe("the environment", () => {
  test.each(["bash", "zsh"])(
    "of the Bash tool in %s follows an export, a PATH and an unset",
    { tags: ["real"] },
    async (name) => {
      const { shell, run, begin } = await shellWithBash({ shell: name });
      await begin();
      writeProgram(shell, "venv/bin/greet", 'echo "$AWKWARD|${GONE-unset}|${CLAUDE_ENV_FILE-}$__cc_path"');
      const { PATH } = shell.env;
      Object.assign(shell.env, { AWKWARD: `it's "$(a)" é`, GONE: undefined, PATH: `${shell.cwd}/venv/bin:${PATH}` });
      expect(await run("greet")).toBe(`it's "$(a)" é|unset|`);
      Object.assign(shell.env, { AWKWARD: undefined, GONE: "back", PATH });
      expect(await run('echo "${AWKWARD-unset} $GONE"; command -v greet || :')).toBe("unset back");
      expect(startCount(shell)).toBe(1);
    },
  );

  test("reaches a hook in place, and an unset reaches it by a restart", { tags: ["real-only"] }, async () => {
    const { shell, begin } = await shellWithBash();
    setClaudeSettings(shell, hookOn("UserPromptSubmit", 'echo "${GONE-unset}${CLAUDE_ENV_FILE-}" >>seen'));
    await begin();
    shell.env.GONE = "changed";
    await shell.answer("two");
    expect(startCount(shell)).toBe(1);
    delete shell.env.GONE;
    await shell.answer("three");
    expect(readFileSync(`${shell.cwd}/seen`, "utf8")).toBe("here\nchanged\nunset\n");
  });

  test.each([
    ["an MCP server", (shell) => setServers(shell, { one: { command: "sh", args: ["-c", "echo $GONE >seen"] } })],
    ["a SessionStart hook", (shell) => setClaudeSettings(shell, hookOn("SessionStart", "echo $GONE >seen"))],
  ])("reaches %s by a restart", { tags: ["real"] }, async (_, configure) => {
    const { shell, begin } = await shellWithBash();
    await configure(shell);
    await begin();
    shell.env.GONE = "changed";
    await shell.answer("two");
    await waitUntil(() => readFileSync(`${shell.cwd}/seen`, "utf8") === "changed\n");
    expect(startCount(shell)).toBe(2);
  });

  test("leaves the user's own CLAUDE_ENV_FILE in force", async () => {
    const { shell, run, begin } = await shellWithBash();
    shell.env.CLAUDE_ENV_FILE = shell.write("mine.sh", "export MINE=sourced\n");
    await begin();
    delete shell.env.GONE;
    expect(await run('echo "$MINE ${GONE-unset}"')).toBe("sourced unset");
  });
});

describe("a lean claude", () => {
  test("serves --command at low effort and --lean at the usual, in any directory", { tags: ["real"] }, async () => {
    const shell = await openShell();
    shell.cd("first-place");
    await shell.answer("--command", '%say "ls"');
    expect(lastRequest(shell).output_config.effort).toBe("low");
    shell.cd("../second-place");
    await shell.answer("--lean", "two");
    expect(lastRequest(shell).output_config?.effort).not.toBe("low");
    expect(JSON.stringify(lastRequest(shell))).toContain(`The working directory is ${shell.cwd}.`);
    expect(JSON.stringify(lastRequest(shell))).not.toMatch(/first-place|one command line/);
    expect(startCount(shell)).toBe(1);
  });

  test.each([
    ["a variable", (shell) => (shell.env.CLAUDE_CODE_EFFORT_LEVEL = "high")],
    ["a setting", (shell) => setClaudeSettings(shell, { effortLevel: "high" })],
    [
      "a model's setting",
      (shell) => setClaudeSettings(shell, { modelSettings: { "claude-sonnet-5-6": { effortLevel: "high" } } }),
    ],
    ["an argument", (shell) => shell.write("~/.config/cc-shell/config.toml", 'claude_args = ["--effort", "high"]')],
  ])("keeps an effort that the user chose by %s", async (_, choose) => {
    const shell = await openShell();
    choose(shell);
    await shell.answer("--command", '%say "ls"');
    expect(shell.sandbox.claudeStarts()[0].argv).not.toContain("--effort=low");
  });

  test("runs in the shell's directory for an @mention, and for a hook", { tags: ["real"] }, async () => {
    const shell = await openShell();
    shell.write("notes", "mentioned-text\n");
    await shell.answer("--lean", "one");
    await shell.answer("--lean", "see @notes");
    expect(JSON.stringify(lastRequest(shell))).toContain("mentioned-text");
    setClaudeSettings(shell, hookOn("SessionStart", "touch hook-ran"));
    await shell.answer("--lean", "three");
    expect(readdirSync(shell.cwd)).toContain("hook-ran");
  });
});

test("a claude that answers success and changes nothing is restarted for each change", async () => {
  const { shell, run, begin } = await shellWithBash({ env: { MOCK_FAULTS: "deaf-settings" } });
  await begin();
  shell.env.GONE = "changed";
  expect(await run("echo $GONE")).toBe("changed");
  await shell.answer("--allow", "Write", write(shell, "granted"));
  await shell.answer(write(shell, "refused"));
  expect(readdirSync(shell.cwd)).toEqual(["granted"]);
  expect(await historyOf(shell)).toHaveLength(5);
  await shell.answer("--lean", "one");
  await shell.answer("--command", '%say "ls"');
  expect(lastRequest(shell).output_config.effort).toBe("low");
});
