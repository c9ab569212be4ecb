import { expect, test } from "vitest";
import { gateIn, history, lastClaude } from "../../support/scene.ts";
import { openShell, sees } from "../../support/shell.ts";

const row = async (shell, name) => (await shell.json("/status"))[name];

test("/new and /clear start an empty conversation with another id", { tags: ["real"] }, async () => {
  const shell = await openShell();
  await shell.answer("one");
  const first = await row(shell, "conversation_id");
  expect(await shell.answer("/new")).toBe("");
  expect(await history(shell)).toEqual(["%history"]);
  expect(await row(shell, "conversation_id")).not.toBe(first);
  expect(await shell.answer("/clear")).toBe("");
  expect(await history(shell)).toEqual(["%history"]);
});

test("extra words after a command are a usage error, and wipe nothing", async () => {
  const shell = await openShell();
  await shell.answer("one");
  for (const command of ["/clear", "/new", "/status", "/cost", "/trust", "/untrust", "/model"])
    expect(await shell.ask(command, "the", "cache,", "how?"), command).toMatchObject({ status: 2, stdout: "" });
  expect(await history(shell)).toEqual(["one", "%history"]);
});

test("/tools followed by prose is a usage error, and changes nothing", async () => {
  const shell = await openShell();
  expect(await shell.ask("/tools", "for", "profiling,", "which are best?")).toMatchObject({ status: 2, stdout: "" });
  expect(await row(shell, "tools")).toBe("Read,Grep,Glob,WebSearch");
});

test("a path, a command after --, and a piped command are questions", async () => {
  const shell = await openShell();
  await shell.answer("one");
  expect(await shell.answer("/new/file", "is", "missing")).toBe("echo: /new/file is missing");
  await shell.answer("--", "/new");
  await shell.answer({ stdin: "/new\n" });
  expect(await row(shell, "turns")).toBe(4);
});

test("/status never starts claude", async () => {
  const shell = await openShell();
  expect(await shell.json("/status")).toMatchObject({
    helper_pid: process.pid,
    claude_pid: null,
    conversation_id: null,
    cwd: shell.cwd,
    model: "sonnet",
    engine: "warm",
    turns: 0,
  });
  expect(shell.sandbox.claudeStarts()).toEqual([]);
});

test("/status names the running claude, and answers during a turn", async () => {
  const shell = await openShell();
  const gate = gateIn(shell);
  await shell.answer("one");
  const held = shell.ask(gate.wait);
  await gate.reached();
  expect(await shell.json("/status")).toMatchObject({ claude_pid: lastClaude(shell).pid, turns: 1 });
  gate.open();
  await held;
});

test("no command of ours reaches the API, or changes REPLY", async () => {
  const shell = await openShell();
  await shell.answer("one");
  for (const command of ["/status", "/cost", "/model opus", "/tools Read", "/trust", "/untrust", "/new"]) {
    const [json, quiet] = [await shell.ask("--json", command), await shell.ask("-q", command)];
    expect(JSON.parse(json.stdout), command).toBeTypeOf("object");
    expect([quiet.status, quiet.reply, json.reply], command).toEqual([0, undefined, undefined]);
  }
  expect(shell.sandbox.apiRequests()).toHaveLength(1);
});

test("/model and /tools belong to one shell", async () => {
  const shell = await openShell();
  await shell.answer("/model", "opus");
  await shell.answer("/tools", "Bash");
  expect(await shell.json("/status")).toMatchObject({ model: "opus", tools: "Bash" });
  const other = shell.anotherShell();
  expect([await row(other, "model"), await row(other, "tools")]).toEqual(["sonnet", "Read,Grep,Glob,WebSearch"]);
});

test("/compact goes to claude, and the conversation can be resumed after it", { tags: ["real-only"] }, async () => {
  const shell = await openShell();
  for (const question of ["one", "two", "/compact"]) await shell.answer(question);
  // Escaped, so that only the answer holds the word.
  expect(await shell.answer('%say "\\u0061fterwards-said"')).toBe("afterwards-said");
  shell.cd("..");
  expect(await shell.answer(sees("afterwards-said"))).toBe("true");
});

test("a command that the user wrote goes to claude", { tags: ["real-only"] }, async () => {
  const shell = await openShell();
  shell.write("~/.claude/commands/greet.md", "Greet $ARGUMENTS warmly\n");
  expect(await shell.answer("/greet", "Ada")).toContain("Greet Ada warmly");
});

test("--help, /status and /cost fit 80 columns, and name no field", async () => {
  const shell = await openShell();
  shell.cd("long-".repeat(30));
  await shell.answer("/tools", "Bash(git log:*),".repeat(9));
  for (const question of ["/new", "one"]) {
    await shell.answer(question);
    for (const command of ["--help", "/status", "/cost"]) {
      const text = await shell.answer(command);
      expect(
        text.split("\n").filter((line) => line.length > 80),
        command,
      ).toEqual([]);
      expect(text).not.toMatch(/(?<!-)null|undefined|[a-z]_(usd|pid|id)/);
    }
  }
  expect(await shell.answer("--help")).toMatch(/Every day:.*--continue.*\/undo.*Scripts and pipes:.*--json/s);
});

test("options may follow a command, but are words in prose, and belong to a command of the user's", async () => {
  const shell = await openShell();
  for (const words of [["/status", "--json"], ["/status --json"], ["/chats", "--json", "a"], ["/model opus --json"]])
    expect(JSON.parse(await shell.answer(...words)), String(words)).toBeTypeOf("object");
  await shell.answer("--chat", "work", "one");
  expect(await shell.answer("/log", "--chat", "work")).toContain("> one");
  expect((await shell.ask("/chats", "ls", "-l")).stderr).toContain('has "ls" and "-l" in it');
  expect((await shell.ask("/new", "--once")).status).toBe(2);
  shell.write("~/.claude/commands/undo.md", "Mine: $ARGUMENTS");
  expect(await shell.answer("/undo", "--json")).toBe("echo: Mine: --json");
});

test(
  "a lone command that nobody has is a usage error with a suggestion, and costs nothing",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    const advice = { "/stauts": "mean /status?", "/compcat": "mean /compact?", "/xyzzy": "/help lists" };
    for (const [typed, text] of Object.entries(advice))
      expect(await shell.ask(typed), typed).toMatchObject({
        status: 2,
        stdout: "",
        stderr: expect.stringContaining(text),
      });
    expect((await shell.ask("--once", "/stauts", { stdin: "data" })).status).toBe(2);
    expect(shell.sandbox.apiRequests()).toEqual([]);
    for (const words of [["/tmp"], ["--", "/stauts"]])
      expect(await shell.answer(...words)).toBe(`echo: ${words.at(-1)}`);
  },
);
