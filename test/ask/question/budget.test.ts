import { expect, test } from "vitest";
import { REPO } from "../../support/sandbox.mjs";
import { bashTool, history, lines, setClaudeSettings, startCount, writeProgram } from "../../support/scene.ts";
import { openShell, tool } from "../../support/shell.ts";

/** It takes two requests, of $0.003 each. */
const TWO_STEPS = bashTool("echo hi");
const requestCount = ({ sandbox }) => sandbox.apiRequests().length;

test(
  "a question stops at its limit before the next request, whatever its claude had spent before",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    await shell.answer("before");
    expect(await shell.answer("--max-cost", "0.004", "--timeout", "50", TWO_STEPS)).toMatch(/^tool/);
    const asked = requestCount(shell);
    expect(await shell.ask("--max-cost", "0.003", TWO_STEPS)).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringContaining("stopped at the cost limit of $0.003, having spent $0.003. A larger --max-cost"),
    });
    expect(await shell.answer(TWO_STEPS)).toMatch(/^tool/);
    expect(requestCount(shell)).toBe(asked + 3);
    expect((await history(shell))[0]).toBe("before");
    expect(startCount(shell)).toBe(1);
  },
);

test("the setting is a limit too, the option beats it, and with --if it is no answer", async () => {
  const shell = await openShell();
  shell.write("~/.config/cc-shell/config.toml", "max_cost = 0.001\n");
  expect((await shell.ask("--once", TWO_STEPS)).status).toBe(1);
  expect((await shell.ask("--if", TWO_STEPS)).status).toBe(3);
  expect((await shell.ask("--once", "--max-cost", "1", TWO_STEPS)).status).toBe(0);
  for (const value of ["0", "-1", "$1", "Infinity"])
    expect((await shell.ask(`--max-cost=${value}`, "why")).status).toBe(2);
  shell.variables.CC_SHELL_MAX_COST = "0";
  expect((await shell.ask("why")).stderr).toContain("CC_SHELL_MAX_COST must be a number of dollars above 0");
});

test("an answer that is finished is printed, and its overshoot is named", { tags: ["real"] }, async () => {
  const shell = await openShell();
  expect(await shell.ask("--max-cost", "0.001", "--schema", '{"type":"object"}', "%json {}")).toMatchObject({
    status: 0,
    stdout: "{}\n",
    stderr: "ask: that cost $0.003, over the limit of $0.001; nothing was left to stop\n",
  });
});

test("a batch asks nothing more at its limit, prints what is finished, and says where it stopped", async () => {
  const shell = await openShell();
  const batch = (limit, ...items) =>
    shell.ask("--each", "-j", "1", "--max-cost", limit, "{}", { stdin: lines(...items) });
  expect(await batch("0.006", "a", "b", "c", "d")).toMatchObject({
    status: 1,
    stdout: lines("echo: a", "echo: b"),
    stderr: expect.stringMatching(
      /^ask: stopped at the cost limit of \$0.006, having spent \$0.006; nothing from item 3 \(c\) on .*\n$/,
    ),
  });
  expect(requestCount(shell)).toBe(2);
  expect(await batch("0.006", "a", TWO_STEPS)).toMatchObject({
    status: 1,
    stdout: "echo: a\n",
    stderr: expect.stringContaining("from item 2"),
  });
  expect(await batch("0.006", "a", "b")).toMatchObject({ status: 0, stderr: "" });
  expect(await batch("0.005", "a", "b")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("cost $0.006, over the limit"),
  });
});

test("a batch overshoots by no more than a request for each worker, and prints all that it paid for", async () => {
  const shell = await openShell();
  const { status, stdout } = await shell.ask("--each", "-j", "3", "--max-cost", "0.012", "{}", {
    stdin: "item\n".repeat(50),
  });
  expect([status, stdout]).toEqual([1, "echo: item\n".repeat(requestCount(shell))]);
  expect(requestCount(shell)).toBeGreaterThanOrEqual(4);
  expect(requestCount(shell)).toBeLessThanOrEqual(6);
});

test(
  "the limit stops a subagent too, and holds where the user has turned hooks off",
  { tags: ["real-only"] },
  async () => {
    const shell = await openShell();
    setClaudeSettings(shell, { disableAllHooks: true });
    const agent = tool("Agent", { description: "look", prompt: TWO_STEPS, run_in_background: false });
    expect(await shell.ask("--max-cost", "0.005", agent)).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("cost limit"),
    });
    expect(requestCount(shell)).toBe(2);
  },
);

test.each(["cold", "sdk"])("the limit holds on the %s engine", { tags: ["real-only"] }, async (engine) => {
  const shell = await openShell({ env: { NODE_PATH: `${REPO}/.cache/sdk/node_modules`, CC_SHELL_ENGINE: engine } });
  expect((await shell.ask("--max-cost", "0.002", TWO_STEPS)).stderr).toContain("stopped at the cost limit");
  expect(requestCount(shell)).toBe(1);
});

test(
  "a claude that refuses streaming input keeps the limit, and a finished answer",
  { tags: ["real-only"] },
  async () => {
    const shell = await openShell();
    // After a Bash command, claude at times leaves a watchdog of its own for ten seconds, so the tool here is Glob.
    const refuse = `case "$*" in *--input-format*) echo "error: unknown option '--input-format'" >&2; exit 1 ;; esac`;
    shell.env.CLAUDE_BIN = writeProgram(shell, "plain-claude", `${refuse}\nexec claude "$@"`);
    expect(await shell.answer("--max-cost", "0.001", "hello")).toMatch(/hello$/);
    expect(await shell.ask("--max-cost", "0.001", tool("Glob", { pattern: "*" }))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("cost limit"),
    });
    expect(requestCount(shell)).toBe(2);
  },
);
