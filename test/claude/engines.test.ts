import { readdirSync, rmSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { REPO, waitUntil } from "../support/sandbox.mjs";
import {
  bashTool,
  gateIn,
  history,
  killClaude,
  lastClaude,
  lines,
  plantProject,
  price,
  requestLog,
  whatRan,
} from "../support/scene.ts";
import { openShell, sees } from "../support/shell.ts";

const NODE_PATH = `${REPO}/.cache/sdk/node_modules`;

// The contract that every engine keeps. The Agent SDK is installed along with the real releases.
describe.each(["warm", "cold", "sdk"])("%s", (engine) => {
  const contract = (name, body) =>
    test(name, { tags: [engine === "sdk" ? "real-only" : "real"] }, async () =>
      body(await openShell({ env: { NODE_PATH, CC_SHELL_ENGINE: engine } })),
    );

  contract("the conversation lasts until /new, and a question has its own cost", async (shell) => {
    expect(await shell.answer("one")).toBe("echo: one");
    const answer = await shell.json("%history");
    const state = await shell.json("/status");
    expect(answer).toMatchObject({ text: '["one","%history"]', cost_usd: price(1) });
    expect(state).toMatchObject({ engine, conversation_id: answer.conversation_id });
    await shell.answer("/new");
    expect(await history(shell)).toEqual(["%history"]);
    if (engine === "cold") expect(shell.sandbox.claudeStarts()).toHaveLength(3);
    else expect(state.claude_pid).toBe(shell.sandbox.claudeStarts()[0].pid);
  });

  contract("a plan is the answer, and a wider rule outlasts its question", async (shell) => {
    expect(await shell.answer("--plan", '%plan "Steps"')).toBe("Steps");
    await shell.ask(bashTool("git init -q a"), { answers: ["wider"] });
    await shell.answer(bashTool("git init -q b"));
    expect(readdirSync(shell.cwd)).toEqual(["a", "b"]);
  });

  contract("a failed question is taken back, and an interrupted one stays", async (shell) => {
    const gate = gateIn(shell);
    await shell.answer("one");
    expect(await shell.ask("%status 400")).toMatchObject({ status: 1, stdout: "" });
    await shell.answer("--bg", gate.wait);
    await gate.reached();
    await shell.ask("/cancel");
    expect(await shell.answer("%history")).toMatch(/^\["one","%wait .*%history"\]$/);
  });

  contract("text streams, and a pipe gets nothing of a retried attempt", async (shell) => {
    const gate = gateIn(shell);
    const { seen, finished } = shell.start("--stream", gate.pause);
    await waitUntil(() => seen.stdout.includes("before"));
    gate.open();
    expect((await finished).stdout).toBe("before after\n");
    expect(await shell.answer("%drop once")).toBe("alpha beta gamma");
  });

  contract("stdin arrives as data", async (shell) => {
    const stdin = lines("/clear", `@${shell.write("secret", "private words\n")}`);
    expect(await shell.answer(sees("/secret"), { stdin })).toBe("true");
    expect(requestLog(shell)).not.toContain("private words");
  });

  contract("a tool runs only when it is allowed", async (shell) => {
    expect(await shell.answer(bashTool("touch denied"))).toMatch(/^tool failed: /);
    expect(await shell.answer("--allow", "Bash", bashTool("touch allowed"))).toMatch(/^tool ran: /);
    expect(readdirSync(shell.cwd)).toEqual(["allowed"]);
  });

  contract("the conversation follows a change of directory and model", async (shell) => {
    await shell.answer("one");
    shell.cd("there");
    expect(await shell.answer("-m", "haiku", "%model")).toMatch(/^claude-haiku/);
    expect(await history(shell)).toEqual(["one", "%model", "%history"]);
    expect(lastClaude(shell).cwd).toBe(shell.cwd);
  });

  contract("project configuration loads only once it is trusted", async (shell) => {
    const root = plantProject(shell);
    rmSync(`${root}/.mcp.json`);
    expect(await shell.answer("one")).toBe("echo: one");
    expect(whatRan(root)).toEqual([]);
    await shell.answer("/trust");
    expect(await shell.answer("two")).toBe("echo: two");
    expect(whatRan(root)).toEqual(["hook-ran"]);
  });

  contract("side questions stay apart, and take a system prompt or a schema", async (shell) => {
    expect(await shell.answer("--each", "-j1", "--system", "role words", "{} %history", { stdin: "a\nb\n" })).toBe(
      '["a %history"]\n["b %history"]',
    );
    expect(await shell.answer("--schema", '{"type":"object"}', '%json {"a":1}')).toBe('{"a":1}');
    expect(JSON.stringify(shell.sandbox.apiRequests()[0])).toContain("role words");
  });

  contract("the conversation survives claude's death", async (shell) => {
    const gate = gateIn(shell);
    await shell.answer("one");
    const held = shell.ask(gate.wait);
    await gate.reached();
    await killClaude(shell);
    expect(await held).toMatchObject({ status: 1, stdout: "" });
    expect(await shell.answer("%history")).toMatch(/^\["one",.*%history"\]$/);
  });
});

test("the conversation carries over when the engine changes", { tags: ["real-only"] }, async () => {
  const shell = await openShell();
  shell.env.NODE_PATH = NODE_PATH;
  const engines = ["warm", "sdk", "cold", "sdk", "warm"];
  for (const engine of engines) {
    shell.variables.CC_SHELL_ENGINE = engine;
    expect(await shell.ask(engine)).toMatchObject({ status: 0, stderr: "" });
  }
  expect(await history(shell)).toEqual([...engines, "%history"]);
  expect((await shell.json("/cost")).cost_usd).toBe(price(6));
});

test("the sdk engine asks for approval", { tags: ["real-only"] }, async () => {
  const shell = await openShell();
  Object.assign(shell.env, { NODE_PATH, CC_SHELL_ENGINE: "sdk" });
  const { stdout, prompts } = await shell.ask(bashTool("touch made"), { answers: ["yes"] });
  expect(prompts).toMatchObject([{ text: expect.stringContaining("[y") }]);
  expect(stdout).toMatch(/^tool ran/);
  expect(readdirSync(shell.cwd)).toEqual(["made"]);
});

test("without its package the sdk engine gives the install command, and the conversation is kept", async () => {
  const shell = await openShell();
  await shell.answer("one");
  shell.variables.CC_SHELL_ENGINE = "sdk";
  expect(await shell.ask("two")).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("npm install -g @anthropic-ai/claude-agent-sdk"),
  });
  delete shell.variables.CC_SHELL_ENGINE;
  expect(await history(shell)).toEqual(["one", "%history"]);
});
