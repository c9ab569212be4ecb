import { appendFileSync, statSync } from "node:fs";
import { expect, test } from "vitest";
import { argumentsFor, environmentFor } from "../../src/claude/launch.ts";
import { environmentOf } from "../../src/protocol/environment.ts";
import { chooseModel } from "../../src/settings/model.ts";
import { bashTool, history, plantProject, whatRan, writeProgram } from "../support/scene.ts";
import { openShell, sees } from "../support/shell.ts";

const lastRequest = (shell) => shell.sandbox.apiRequests().at(-1);

test.each([
  ["nobody's", undefined, {}, {}, {}],
  ["ours", "haiku", { model: "opus" }, {}, { model: "haiku", claudesModel: "opus" }],
  ["a variable's", undefined, { model: "opus" }, { ANTHROPIC_MODEL: "haiku" }, { claudesModel: "haiku" }],
  ["the settings' env", undefined, { env: { ANTHROPIC_MODEL: "a" } }, { ANTHROPIC_MODEL: "b" }, { claudesModel: "a" }],
  ["a list's", undefined, { availableModels: ["haiku", "opus"] }, {}, { model: "haiku" }],
  ["a list's sonnet", undefined, { availableModels: ["opus", "sonnet-4-5"] }, {}, { model: "claude-sonnet-4-5" }],
  ["the list's, not an unlisted", "opus", { availableModels: ["haiku"] }, {}, { model: "haiku" }],
  ["a list with sonnet", undefined, { availableModels: ["opus", "sonnet"] }, {}, {}],
])("the model is %s choice", (_name, ours, settings, variables, expected) => {
  expect(chooseModel(ours, settings, environmentOf(variables))).toEqual(expected);
});

test("the model chosen in claude answers, also after -m, and /status names it", { tags: ["real"] }, async () => {
  const shell = await openShell();
  expect(await shell.answer("%model")).toContain("sonnet");
  shell.write("~/.claude/settings.json", '\ufeff{"model":"opus"}\r\n');
  expect((await shell.json("/status")).model).toBe("opus");
  expect(await shell.answer("%model")).toContain("opus");
  expect(await shell.answer("-m", "haiku", "%model")).toContain("haiku");
  expect(await shell.answer("%model")).toContain("opus");
  expect(shell.sandbox.claudeStarts()).toHaveLength(2);
  await shell.answer("-m", "haiku", "one");
  shell.cd("below");
  expect(await shell.answer("%model")).toContain("opus");
  shell.env.ANTHROPIC_MODEL = "haiku";
  expect(await shell.answer("--lean", "%model")).toContain("haiku");
});

test(
  "a subscription's default gives way to sonnet, and a list of models is kept to",
  { tags: ["real-only"] },
  async () => {
    const shell = await openShell();
    const login = {
      accessToken: "dummy",
      expiresAt: Date.now() + 1e9,
      scopes: ["user:inference"],
      subscriptionType: "max",
    };
    shell.write("~/.claude/.credentials.json", JSON.stringify({ claudeAiOauth: login }));
    delete shell.env.ANTHROPIC_API_KEY;
    expect(await shell.answer("%model")).toContain("sonnet");
    shell.write("~/.claude/settings.json", '{"availableModels":["haiku"]}');
    shell.cd("below");
    expect(await shell.answer("%model")).toContain("haiku");
    expect((await shell.ask("-m", "opus", "%model")).stderr).toMatch(/opus is not among.*haiku answers/);
    shell.env.ANTHROPIC_MODEL = "sonnet";
    expect((await shell.ask("%model")).stderr).toMatch(/"sonnet" is restricted.*Using/);
  },
);

test("what claude's commands set lasts as long as the conversation", { tags: ["real-only"] }, async () => {
  const shell = await openShell();
  const effortNow = async (...options) => (
    await shell.answer(...options, "hi"),
    lastRequest(shell).output_config.effort
  );
  const usual = await effortNow("--once");
  expect(["medium", "high"]).toContain(usual);
  await shell.answer("/trust");
  await shell.answer("/effort", "low");
  await shell.answer("/output-style", "Explanatory");
  expect((await shell.ask("/effort", "bogus")).status).toBe(1);
  shell.cd("sub");
  await shell.replaceHelper();
  expect(await effortNow()).toBe("low");
  expect(await shell.answer("/output-style")).toMatch(/^Output style: Explanatory/);
  await shell.answer("/effort", "auto");
  shell.cd("..");
  expect(await effortNow()).toBe(usual);
  await shell.answer("--once", "/effort", "low");
  expect(await effortNow("--once")).toBe(usual);
});

test(
  "a trusted project's login serves a lean question, which runs nothing else of it",
  { tags: ["real-only"] },
  async () => {
    const shell = await openShell();
    const root = plantProject(shell);
    const hooks = { SessionStart: [{ hooks: [{ type: "command", command: "touch hook-ran" }] }] };
    const apiKeyHelper = writeProgram(shell, "key.sh", "echo dummy");
    shell.write(".claude/settings.json", JSON.stringify({ hooks, apiKeyHelper, env: { ANTHROPIC_MODEL: "haiku" } }));
    delete shell.env.ANTHROPIC_API_KEY;
    expect((await shell.ask("--lean", "one")).stderr).toContain("Not logged in");
    await shell.answer("/trust");
    expect(await shell.answer("--lean", sees("planted instructions"))).toBe("false");
    expect(lastRequest(shell).model).toContain("haiku");
    expect(whatRan(root)).toEqual([]);
  },
);

test("our settings join a --settings of the user's, and no variable shows in the arguments", () => {
  const extraSettings = { permissions: { ask: ["A"], allow: ["B"] }, env: { KEY: "secret" } };
  const launch = {
    env: environmentOf({}),
    allowedTools: "",
    extraArgs: [],
    extraSettings,
    settings: { permissions: { ask: ["C"] } },
  };
  expect(argumentsFor(launch)).toContain('--settings={"permissions":{"ask":["A","C"],"allow":["B"]}}');
  expect(environmentFor(launch).KEY).toBe("secret");
});

test.each(["zsh", "bash"])("claude's files get the umask that %s has at the question", async (name) => {
  const shell = await openShell({ shell: name, env: { CLAUDE_ALLOWED_TOOLS: "Bash" } });
  await shell.sandbox.runScript(
    `umask 022; ask '${bashTool("touch open")}'; umask 077; ask '${bashTool("touch closed")}'`,
  );
  expect(["open", "closed"].map((file) => statSync(`${shell.cwd}/${file}`).mode & 0o777)).toEqual([0o644, 0o600]);
});

test("an updated claude takes over at the next question", async () => {
  const shell = await openShell();
  await shell.answer("one");
  appendFileSync(shell.sandbox.path("bin/claude"), "# updated\n");
  expect(await history(shell)).toEqual(["one", "%history"]);
  await shell.answer("three");
  expect(shell.sandbox.claudeStarts()).toHaveLength(2);
});
