import { readdirSync, rmSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { bashTool, filesIn, setClaudeSettings, startCount } from "../../support/scene.ts";
import { openShell, sees, tool } from "../../support/shell.ts";

const PLAN = `%plan ${JSON.stringify("# Steps\n\n1. Be **bold**")}`;
const write = (shell, name) => tool("Write", { file_path: `${shell.cwd}/${name}`, content: "x" });
const promptsFor = async (shell, ...words) => (await shell.ask(...words, { answers: ["no"] })).prompts;

test("tell denies, and claude gets the reason", { tags: ["real"] }, async () => {
  const shell = await openShell();
  const { stdout } = await shell.ask(bashTool("touch made"), { answers: ["tell don't, use /tmp"] });
  expect(stdout).toMatch(/^tool failed.*don't, use \/tmp/);
  expect(readdirSync(shell.cwd)).toEqual([]);
});

test(
  "the wider rule lasts across a restart, writes no settings, and ends with the conversation",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    const { prompts } = await shell.ask(bashTool("git init -q a"), { answers: ["wider"] });
    expect(prompts[0].text).toMatch(/^ {2}w {2}for this conversation, allow `git init[ :]\*`$/m);
    expect(await promptsFor(shell, bashTool("git init -q b"))).toEqual([]);
    expect(startCount(shell)).toBe(1);
    await shell.replaceHelper();
    expect(await promptsFor(shell, bashTool("git init -q c"))).toEqual([]);
    expect(await promptsFor(shell, bashTool("git gc"))).toHaveLength(1);
    expect(await promptsFor(shell, "--once", bashTool("git init -q d"))).toMatchObject([
      { choices: ["yes", "no", "tell"] },
    ]);
    await shell.answer("/new");
    expect(await promptsFor(shell, bashTool("git init -q e"))).toHaveLength(1);
    expect(readdirSync(shell.cwd)).toEqual(["a", "b", "c"]);
    expect(filesIn(shell.env.HOME, /settings/)).toEqual([]);
  },
);

test(
  "all edits here lasts across a restart, but not into another directory or past /mode default",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    shell.cd("here");
    await shell.ask(write(shell, "a"), { answers: ["wider"] });
    expect(await promptsFor(shell, write(shell, "b"))).toEqual([]);
    shell.cd("../here-not");
    expect(await promptsFor(shell, write(shell, "c"))).toHaveLength(1);
    shell.cd("../here");
    expect(await shell.answer("/mode")).toBe("accept-edits");
    expect(await promptsFor(shell, write(shell, "d"))).toEqual([]);
    await shell.answer("/mode", "default");
    expect(await promptsFor(shell, write(shell, "e"))).toHaveLength(1);
    expect(readdirSync(shell.cwd)).toEqual(["a", "b", "d"]);
  },
);

test("a plan is rendered, and is changed, rejected or approved, all on one claude", { tags: ["real"] }, async () => {
  const shell = await openShell();
  const changed = await shell.ask("--plan", PLAN, { answers: ["tell add tests"] });
  expect(stripVTControlCharacters(changed.prompts[0].text)).toMatch(/Steps\n\n1\. Be bold\n/);
  expect(changed.stdout).toMatch(/^tool failed.*add tests/);

  const rejected = await shell.ask("--plan", PLAN, { answers: ["no"], terminal: true });
  expect(rejected).toMatchObject({ status: 0, stdout: "", reply: "# Steps\n\n1. Be **bold**" });

  expect((await shell.ask("--plan", PLAN, { answers: ["yes"] })).stdout).toMatch(/^tool ran.*approved/);
  expect(await promptsFor(shell, write(shell, "a"))).toMatchObject([{ choices: expect.arrayContaining(["always"]) }]);
  await shell.ask("--plan", PLAN, { answers: ["wider"] });
  expect(await promptsFor(shell, write(shell, "b"))).toEqual([]);
  expect([readdirSync(shell.cwd), startCount(shell)]).toEqual([["b"], 1]);
});

test(
  "with nobody to ask the plan is the answer, and plan mode ends with its question",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    for (const options of [[], ["--stream"], ["--once"]]) {
      const before = shell.sandbox.apiRequests().length;
      expect(await shell.ask("--plan", ...options, PLAN)).toMatchObject({
        status: 0,
        stdout: "# Steps\n\n1. Be **bold**\n",
        stderr: "",
      });
      expect(shell.sandbox.apiRequests()).toHaveLength(before + 2);
    }
    expect(await shell.answer("/log")).toContain("Be **bold**\n· Carry out the plan → denied");
    await shell.replaceHelper();
    await shell.answer("--allow=Write", write(shell, "a"));
    expect(readdirSync(shell.cwd)).toEqual(["a"]);
  },
);

test("/retry of a plan only plans again", async () => {
  const shell = await openShell();
  await shell.answer("--plan", PLAN);
  await shell.replaceHelper();
  expect(await shell.answer("/retry")).toContain("# Steps");
});

test("plan mode changes nothing, whatever has been allowed", { tags: ["real-only"] }, async () => {
  const shell = await openShell();
  await shell.ask(bashTool("touch a"), { answers: ["always"] });
  rmSync(`${shell.cwd}/a`);
  expect((await shell.ask("--plan", bashTool("touch a"))).stderr).toContain("denied Bash: in plan mode");
  for (const question of [bashTool("touch b"), write(shell, "c")])
    expect((await shell.ask("--plan", "--allow=Bash,Write", question)).stderr).toContain("in plan mode");
  expect(await shell.answer("--plan", bashTool("ls"))).toMatch(/^tool ran/);
  expect(readdirSync(shell.cwd)).toEqual([]);
});

test("plan mode that claude entered unasked does not outlast the question", { tags: ["real"] }, async () => {
  const shell = await openShell();
  expect(await shell.answer(tool("EnterPlanMode", {}))).toMatch(/^tool ran/);
  await shell.answer("--allow=Write", write(shell, "a"));
  expect(readdirSync(shell.cwd)).toEqual(["a"]);
});

test("/mode belongs to the shell, and an approved plan ends plan mode", async () => {
  const shell = await openShell();
  expect((await shell.ask("/mode", "bypass")).status).toBe(2);
  await shell.answer("/mode", "accept-edits");
  expect(await promptsFor(shell, write(shell, "a"))).toEqual([]);
  expect(await shell.anotherShell().json("/mode")).toEqual({ mode: "default" });
  await shell.answer("/mode", "plan");
  expect(await shell.answer("/status")).toMatch(/^Mode +plan/m);
  await shell.ask(PLAN, { answers: ["no"] });
  expect(await shell.answer("/mode")).toBe("plan");
  await shell.ask(PLAN, { answers: ["yes"] });
  expect(await shell.answer("/mode")).toBe("default");
  expect(await promptsFor(shell, write(shell, "b"))).toHaveLength(1);
});

test("claude's own default mode counts, also after a plan", { tags: ["real"] }, async () => {
  const shell = await openShell();
  setClaudeSettings(shell, { permissions: { defaultMode: "acceptEdits" } });
  expect(await shell.answer("/mode")).toBe("accept-edits");
  await shell.answer("--plan", sees("x"));
  expect(await promptsFor(shell, write(shell, "a"))).toEqual([]);
  await shell.answer("/mode", "default");
  expect(await promptsFor(shell, write(shell, "b"))).toHaveLength(1);
});

test("--effort beats the setting for one question, and /status shows it", { tags: ["real"] }, async () => {
  const shell = await openShell();
  const effortOf = async (...options) => {
    await shell.answer(...options, "one");
    return shell.sandbox.apiRequests().at(-1).output_config?.effort;
  };
  expect(await shell.json("/status")).toMatchObject({ effort: null });
  shell.write("~/.config/cc-shell/config.toml", 'effort = "medium"\n');
  expect([await effortOf(), await effortOf("--effort", "low"), await effortOf()]).toEqual(["medium", "low", "medium"]);
  expect(startCount(shell)).toBe(1);
  shell.variables.CC_SHELL_EFFORT = "high";
  expect(await shell.answer("/status")).toMatch(/^Effort +high$/m);
  expect(await shell.ask("--effort", "hard", "one")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("low, medium"),
  });
});
