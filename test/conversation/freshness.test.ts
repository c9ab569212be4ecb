// A question gets what a fresh `claude -p --resume` would give it.
import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { addLingerer, isRunning, script } from "../support/lifecycle.ts";
import { bashTool, requestLog, setClaudeSettings, setServers, startCount } from "../support/scene.ts";
import { openShell, sees, tool } from "../support/shell.ts";

const DENY_ENV = JSON.stringify({ permissions: { deny: ["Read(./.env)"] } });
const openTrusted = () => openShell({ env: { CC_SHELL_TRUST: "all" } });

test("each file that claude reads once takes a new claude when it changes, and nothing else does", async () => {
  const shell = await openTrusted();
  shell.write("CLAUDE.md", "See @docs/my\\ style.md");
  shell.write("docs/my style.md", "and @deeper.md");
  const memory = `~/.claude/projects/${shell.cwd.replace(/\W/g, "-")}/memory/MEMORY.md`;
  const ofProject = ["docs/deeper.md", "../CLAUDE.md", ".claude/rules/a/b.md", ".claude/skills/a/SKILL.md"];
  await shell.answer("first");
  for (const path of [...ofProject, "~/.claude/CLAUDE.md", "~/.claude/commands/a.md", memory, "notes.md"]) {
    const before = startCount(shell);
    shell.write(path, "new");
    await shell.answer("again");
    expect(startCount(shell) - before, path).toBe(path === "notes.md" ? 0 : 1);
  }
});

test("new instructions, commands and servers count at once", { tags: ["real"] }, async () => {
  const shell = await openTrusted();
  shell.write("CLAUDE.md", "old advice");
  await shell.answer("one");
  shell.write("CLAUDE.md", "new advice");
  shell.write("~/.claude/commands/greet.md", "Greet $ARGUMENTS");
  expect(await shell.answer(sees("new advice"))).toBe("true");
  expect(await shell.answer("/greet", "Ada")).toContain("Greet Ada");
  await setServers(shell, { added: { command: "true" } });
  await shell.answer("two");
  expect(startCount(shell)).toBe(3);
});

test.for([
  ["a trusted project", ".claude/settings.json", "all"],
  ["an untrusted project", ".claude/settings.json", "known"],
  ["the user's settings", "~/.claude/settings.json", "known"],
])(
  "a new deny rule of %s holds at once, and ends no background task",
  { tags: ["real-only"] },
  async ([, path, trust]) => {
    const shell = await openShell({ env: { CC_SHELL_TRUST: trust } });
    const taskPid = addLingerer(shell);
    await shell.answer(tool("Bash", { command: "linger", run_in_background: true }), { answers: ["yes"] });
    const task = await taskPid();
    const file_path = shell.write(".env", "SECRET");
    shell.write(path, DENY_ENV);
    const { stdout, stderr } = await shell.ask(tool("Read", { file_path }));
    expect([stdout, stderr]).toEqual([
      expect.stringMatching(/^tool failed/),
      expect.stringContaining("background task"),
    ]);
    expect(requestLog(shell)).not.toContain("SECRET");
    expect(isRunning(task)).toBe(true);
  },
);

test.for([[["--once"]], [[]]])(
  "a cd of claude's ends with its question %j",
  { tags: ["real-only"] },
  async ([options]) => {
    const shell = await openShell();
    shell.write("sub/file", "");
    for (const command of ["cd sub", "cd sub; false"]) {
      await shell.answer(...options, bashTool(command), { answers: ["yes"] });
      expect(await shell.answer(...options, bashTool("pwd"))).toBe(`tool ran: "${shell.cwd}"`);
    }
    const before = startCount(shell);
    await shell.answer(...options, "a command that stays where it is takes no restart");
    expect(startCount(shell)).toBe(before);
  },
);

test(
  "a worktree ends with a side question, and for a conversation at the user's cd",
  { tags: ["real-only"] },
  async () => {
    const shell = await openShell();
    const git = (...args) => execFileSync("git", args, { cwd: shell.cwd, env: shell.env });
    git("init", "-q");
    git("-c", "user.name=a", "-c", "user.email=a@example.org", "commit", "-q", "--allow-empty", "-m", "first");
    await shell.answer("--once", tool("EnterWorktree", { name: "w1" }));
    expect(await shell.answer("--once", bashTool("pwd"))).toBe(`tool ran: "${shell.cwd}"`);

    await shell.answer(tool("EnterWorktree", { name: "w2" }));
    const worktree = `${shell.cwd}/.claude/worktrees/w2`;
    expect(await shell.ask(bashTool("pwd"))).toMatchObject({
      stdout: `tool ran: "${worktree}"\n`,
      stderr: expect.stringContaining(`goes on in the worktree ${worktree}`),
    });
    shell.cd("../elsewhere");
    await shell.rest();
    expect(await shell.ask(bashTool("pwd"))).toMatchObject({
      stdout: `tool ran: "${shell.cwd}"\n`,
      stderr: expect.stringContaining(`has left the worktree ${worktree}`),
    });
  },
);

test("every side question gets a run of a startup hook, and of no other", { tags: ["real-only"] }, async () => {
  const shell = await openShell();
  const on = (matcher) => ({ matcher, hooks: [{ type: "command", command: `echo said-at-${matcher}` }] });
  setClaudeSettings(shell, { hooks: { SessionStart: [on("startup"), on("clear")] } });
  expect(await shell.answer("--each", "-j1", sees("said-at-startup"), { stdin: "a\nb\n" })).toBe("true\ntrue");
  for (let asked = 0; asked < 2; asked++) expect(await shell.answer("--once", sees("said-at-startup"))).toBe("true");
  expect(requestLog(shell)).not.toContain("said-at-clear");
});

test("a variable of the user's is not taken for one of the prompt's", { tags: ["real"] }, async () => {
  const shell = await openShell({ env: { CLAUDE_ALLOWED_TOOLS: "Bash" } });
  await shell.answer("one");
  for (const name of ["PROMPT_FILE", "STARSHIP_CONFIG", "VSCODE_GIT_IPC_HANDLE"]) {
    shell.env[name] = "x";
    expect(await shell.answer(bashTool(`printenv ${name}`)), name).toBe('tool ran: "x"');
  }
});

test.runIf(process.platform === "linux")("a ulimit reaches claude's tools, for as long as it holds", async () => {
  const shell = await openShell({ env: { CLAUDE_ALLOWED_TOOLS: "Bash", SHOW: bashTool("ulimit -t") } });
  const { lines } = await script(
    shell,
    'exec </dev/null; ulimit -t; ask one; (ulimit -t 500; ask "$SHOW"); ask "$SHOW"',
  );
  expect(lines.slice(2)).toEqual(['tool ran: "500"', `tool ran: "${lines[0]}"`]);
});
