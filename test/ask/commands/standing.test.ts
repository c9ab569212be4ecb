// What tells the user where they stand.
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { requestsWith } from "../../support/lifecycle.ts";
import { waitUntil } from "../../support/sandbox.mjs";
import { bashTool, gateIn, serverThatTouches, setClaudeSettings, setServers } from "../../support/scene.ts";
import { CLAUDE, openShell, setTimers } from "../../support/shell.ts";

const hookPrinting = (output) => [{ hooks: [{ type: "command", command: `echo '${JSON.stringify(output)}'` }] }];

test(
  "/status has the cost, the context and each server, and a failed server is named once",
  { tags: ["real"] },
  async () => {
    const shell = await openShell({ env: { CLAUDE_CODE_MCP_STARTUP_WAIT_MS: "10000" } });
    await setServers(shell, { good: serverThatTouches(`${shell.cwd}/ran`), bad: { command: "/no/such/program" } });
    expect(await shell.json("/status")).toMatchObject({ cost_usd: 0, context_tokens: null, servers: [] });
    const said = [await shell.ask("one"), await shell.ask("two")].map(({ stderr }) => stderr).join("");
    expect(said).toMatch(/^ask: the MCP server bad failed.*\n$/);
    const status = await shell.json("/status");
    expect(status.cost_usd).toBe((await shell.json("/cost")).cost_usd);
    expect(status.context_tokens).toBeGreaterThan(0);
    expect(status.context_limit).toBeGreaterThan(status.context_tokens);
    expect(status.servers.map(({ name, status }) => `${name} ${status}`).sort()).toEqual([
      "bad failed",
      "good connected",
    ]);
    await shell.replaceHelper();
    expect(await shell.answer("/status")).toMatch(/Trust +not trusted.*\nCost +\$0\.\d*[1-9].*\nContext +\d+% full/);
  },
);

test("the line for $CC_STATUS follows questions and commands, but not an option for one question", async () => {
  const shell = await openShell({ env: { CC_SHELL_PREWARM: "off" } });
  const after = async (...words) => {
    await shell.answer(...words, { interactive: true });
    return readFileSync(`${shell.directory}/status`, "utf8");
  };
  expect(await after("one")).toBe("sonnet 1% $0.00\n");
  expect(await after("-m", "opus", "--plan", "two")).toMatch(/^sonnet 1% \$0\.0[1-9]\n$/);
  expect(await after("/mode", "accept-edits")).toMatch(/ accept-edits\n$/);
  expect(await after("/new")).toBe("sonnet accept-edits\n");
  expect(await after("/model", "$(x)`y`%F")).toBe("xyF accept-edits\n");
});

test(
  "hooks' messages and reasons are shown, and so is claude's reason for asking",
  { tags: ["real-only"] },
  async () => {
    const shell = await openShell();
    const hooks = {
      SessionStart: hookPrinting({ systemMessage: "welcome" }),
      PreToolUse: hookPrinting({
        hookSpecificOutput: {
          hookEventName: "PreToolUse",
          permissionDecision: "ask",
          permissionDecisionReason: "it is Friday",
        },
      }),
      PostToolUse: hookPrinting({ continue: false, stopReason: "enough for today" }),
      Stop: hookPrinting({ continue: false, stopReason: "good night" }),
    };
    await setClaudeSettings(shell, { hooks });
    expect((await shell.ask("one")).stderr).toBe(
      "ask: SessionStart says: welcome\nask: a hook stopped claude: good night\n",
    );
    const { prompts, stderr } = await shell.ask(bashTool("true"), { terminal: true, answers: ["yes"] });
    expect(prompts[0].text).toMatch(/Why claude asks: .*it is Friday/);
    expect(stderr).toContain("a hook stopped claude: enough for today");
  },
);

test("auto mode is for the user to choose, and ends with their next choice", { tags: ["real"] }, async () => {
  const shell = await openShell({ env: { CLAUDE_MODEL: "opus" } });
  expect(await shell.ask("/mode", "auto", { sender: "joined" })).toMatchObject({ status: 2 });
  expect(await shell.json("/mode", "auto")).toEqual({ mode: "auto" });
  await shell.answer("one");
  await shell.answer("/mode", "default");
  await shell.replaceHelper();
  expect((await shell.json(bashTool("touch made"))).denied_tools).toEqual([
    { name: "Bash", input: { command: "touch made" } },
  ]);
});

test("where claude has no auto mode, the mode stays", { tags: ["real-only"] }, async () => {
  const shell = await openShell();
  await setClaudeSettings(shell, { permissions: { disableAutoMode: "disable" } });
  expect(await shell.ask("/mode", "auto")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("does not offer"),
  });
  expect(await shell.answer("/mode")).toBe("default");
});

test.runIf(CLAUDE === "2.1.281")(
  "a claude that cannot report a slow command's output still answers",
  { tags: ["real-only"] },
  async () => {
    const shell = await openShell({ env: { CLAUDE_ALLOWED_TOOLS: "Bash" } });
    const command = "seq 9; perl -e 'select undef, undef, undef, 4'";
    const { status, stderr } = await shell.ask(bashTool(command), { terminal: { color: false } });
    expect([status, stderr]).toEqual([0, expect.stringContaining("→ ok")]);
    expect(stderr).not.toContain("│");
  },
);

test.skipIf(CLAUDE === "2.1.281")(
  "a slow command shows its last lines, made harmless",
  { tags: ["real-only"] },
  async () => {
    const shell = await openShell({ env: { CLAUDE_ALLOWED_TOOLS: "Bash" } });
    const gate = gateIn(shell);
    const command = `seq 9; printf 'a\\033]0;title\\007\\016b\\n'; until [ -e ${gate.path} ]; do sleep 0.1; done`;
    const turn = shell.start(bashTool(command), { terminal: { color: false } });
    await waitUntil(() => turn.seen.stderr.includes("│ 9"), 30_000);
    gate.open();
    expect((await turn.finished).stderr).toContain("\r\n│ 6\r\n│ 7\r\n│ 8\r\n│ 9\r\n│ a␎b");
    expect(turn.seen.stderr).not.toContain("│ 5");
  },
);

test("the bell rings for an approval and after a long answer, unless that is turned off", async () => {
  const shell = await openShell({ env: { TERM_PROGRAM: "WezTerm" } });
  const rings = async (...words) =>
    (await shell.ask(...words, { terminal: true, answers: ["no"] })).stderr.match(/(\x1b]9;.*?)?\x07/g);
  expect(await rings("quick")).toBeNull();
  expect(await rings(bashTool("touch made"))).toEqual(["\x1b]9;Claude is waiting for you\x1b\\\x07"]);
  setTimers({ longAnswer: 0 });
  expect((await shell.ask("piped")).stderr).toBe("");
  shell.env.TERM = "tmux-256color";
  expect(await rings("long")).toEqual(["\x07"]);
  shell.variables.CC_SHELL_NOTIFY = "false";
  expect(await rings(bashTool("touch made"))).toBeNull();
});

test(
  "an untrusted project's command is not sent as text, and a command that fails is no turn",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    shell.write(".claude/commands/ship.md", "ship $ARGUMENTS");
    for (const words of [["/ship", "it", "now"], ["/ship"]])
      expect(await shell.ask(...words)).toMatchObject({
        status: 2,
        stderr: expect.stringMatching(/\/ship .*not trusted.*\/trust/),
      });
    expect(requestsWith(shell, "/ship")).toEqual([]);
    shell.write("~/.config/cc-shell/config.toml", 'claude_args = ["--disable-slash-commands"]');
    expect(await shell.ask("/reset", "it")).toMatchObject({ status: 1 });
    expect((await shell.json("/cost")).turns).toEqual([]);
  },
);
