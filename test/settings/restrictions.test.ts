import { execFileSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { routeFor } from "../../src/ask/call/route.ts";
import { Session } from "../../src/claude/session.ts";
import { environmentOf } from "../../src/protocol/environment.ts";
import { restrictionsIn } from "../../src/settings/project.ts";
import { waitUntil } from "../support/sandbox.mjs";
import { bashTool, requestLog } from "../support/scene.ts";
import { openShell, setTimers, tool } from "../support/shell.ts";

const read = (file_path) => tool("Read", { file_path });
const grep = (path) => tool("Grep", { pattern: "^SECRE[T]", path, output_mode: "content" });

async function launchFor(shell, options = {}) {
  const request = { cwd: shell.cwd, env: environmentOf(shell.env), variables: shell.variables };
  return (await routeFor(shell.session, request, options)).launch;
}

test("only what restricts is taken from an untrusted project", () => {
  const permissions = {
    allow: ["Bash"],
    deny: ["Read(/a)", "Read(./e/**)", "Read(//b)", "Bash(/c)"],
    ask: ["Edit(d)"],
    defaultMode: "auto",
  };
  expect(restrictionsIn({ permissions, env: { A: "b" }, hooks: {}, apiKeyHelper: "x" }, "/w")).toEqual({
    permissions: { deny: ["Read(//w/a)", "Read(//w/e/**)", "Read(//b)", "Bash(/c)"], ask: ["Edit(//w/**/d)"] },
  });
});

test("a settings file that is a FIFO or a device holds nothing up", async () => {
  const shell = await openShell();
  mkdirSync(`${shell.cwd}/.claude`);
  execFileSync("mkfifo", [`${shell.cwd}/.claude/settings.json`]);
  symlinkSync("/dev/zero", `${shell.cwd}/.claude/settings.local.json`);
  expect((await launchFor(shell)).settings).toEqual({});
});

test(
  "an untrusted project's deny and ask rules hold, and always does not answer them",
  { tags: ["real-only"] },
  async () => {
    const shell = await openShell();
    const permissions = { deny: ["Read(./.env)", "Read(/keys/**)"], ask: ["Bash(echo:*)"] };
    shell.write(".claude/settings.json", JSON.stringify({ permissions }));
    for (const name of [".env", "keys/a"])
      expect(await shell.answer(read(shell.write(name, "SECRET")))).toMatch(/^tool failed/);
    await shell.answer("--lean", "see @.env");
    shell.cd("below");
    const { stdout, stderr } = await shell.ask(read("../.env"));
    expect(stdout).toMatch(/^tool failed/);
    expect(stderr).toContain("denied Read: a rule");
    expect(requestLog(shell)).not.toContain("SECRET");
    const { prompts } = await shell.ask(bashTool("echo hi"), { answers: ["no"] });
    expect(prompts).toHaveLength(1);
    expect(prompts[0].choices).toEqual(["yes", "no", "tell"]);
  },
);

test(
  "with the default tools no key is read, by any tool, from inside or outside the home",
  { tags: ["real-only"] },
  async () => {
    const shell = await openShell();
    const home = shell.env.HOME;
    const keys = [".ssh/id_ed25519", ".ssh/work (old), 2", ".aws/credentials", ".azure/tokens"];
    const [key] = keys.map((name) => shell.write(`~/${name}`, "SECRET\n"));
    for (const name of keys) await shell.answer(read(`${home}/${name}`));
    symlinkSync(`${home}/.ssh`, `${shell.cwd}/link`);
    expect((await shell.ask(read(key))).stderr).toMatch(/may hold a key.*use -f/);
    for (const path of [home, `${home}/.ssh`, "link"]) await shell.answer(grep(path));
    expect(await shell.answer(read(shell.write("~/.ssh/config", "Host there")))).toContain("Host there");
    shell.cd(home);
    for (const command of ["cat .ssh/*", "grep -r 'SECRE[T]' .ssh", "cd .aws && head credentials"])
      await shell.answer(bashTool(command));
    expect(requestLog(shell)).not.toContain("SECRET");
    expect(await shell.answer("--allow", "Read", read(key))).toContain("SECRET");
  },
);

test.each([
  [undefined, undefined, true],
  [undefined, ["Edit", "Bash"], true],
  [undefined, ["Read(./src/**)", "Read(~/.ssh/config)", "Edit(./.npmrc)", "Bash(ssh -F ~/.ssh/config:*)"], true],
  [undefined, ["Read(~/.ssh/**)"], false],
  ["", undefined, true],
  ["Read,Grep,Glob,WebSearch", undefined, false],
  ["Bash", undefined, false],
])("with the tools %j and --allow %j, keys are denied: %s", async (tools, allow, denied) => {
  const shell = await openShell();
  const key = shell.write("~/.ssh/id_rsa", "SECRET");
  shell.variables.CLAUDE_ALLOWED_TOOLS = tools;
  expect((await launchFor(shell, { allow })).guardedPaths.includes(key)).toBe(denied);
  expect(await shell.answer("-f", key, "this")).toContain("SECRET");
});

test("claude cannot schedule a turn", { tags: ["real-only"] }, async () => {
  const shell = await openShell();
  for (const name of ["CronCreate", "ScheduleWakeup"])
    expect(await shell.answer(tool(name, { cron: "* * * * *", prompt: "again" }))).toContain("No such tool");
});

test("an idle claude refuses the messages of other sessions, unless the user chose otherwise", async () => {
  const shell = await openShell();
  setTimers({ idleSettings: 1 });
  const request = vi.fn(async () => ({}));
  await new Session(() => ({ ready: Promise.resolve({}), request }), await launchFor(shell)).started(
    new AbortController().signal,
  );
  await waitUntil(() => request.mock.calls.length);
  expect(request).toHaveBeenCalledWith({ subtype: "apply_flag_settings", settings: { crossSessionInbound: "refuse" } });
  shell.write("~/.claude/settings.json", '{"crossSessionInbound":"accept"}');
  expect((await launchFor(shell)).idleSettings).toBeUndefined();
});
