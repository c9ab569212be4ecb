import { expect, test } from "vitest";
import { gateIn, history, lastClaude } from "../../support/scene.ts";
import { openShell, sees } from "../../support/shell.ts";

const row = async (shell, name) => new RegExp(`^${name} +(\\S+)`, "m").exec(await shell.answer("/status"))[1];

test("/new and /clear start an empty conversation with another id", { tags: ["real-full"] }, async () => {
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
  expect(await row(shell, "turns")).toBe("4");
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
