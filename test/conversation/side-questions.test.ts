import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { historyOf, runningClaudes } from "../support/lifecycle.ts";
import { gateIn, setClaudeSettings, setServers, startCount } from "../support/scene.ts";
import { openShell } from "../support/shell.ts";

const PIRATE = "Speak as a pirate.";
const writeRole = (shell, name, text) => shell.write(`~/.config/cc-shell/roles/${name}.md`, text);
const systemPrompts = (shell) => shell.sandbox.apiRequests().map(({ system }) => JSON.stringify(system));

test(
  "side questions see neither the conversation nor each other, and leave no transcript",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    await shell.answer("main");
    expect(await shell.answer("--once", "side-one")).toBe("echo: side-one");
    expect(await historyOf(shell, "--once")).toEqual(["%history"]);
    expect(await historyOf(shell)).toEqual(["main", "%history"]);
    await shell.close();
    const stored = readdirSync(`${shell.env.HOME}/.claude/projects`, { recursive: true, encoding: "utf8" });
    expect(stored.filter((name) => name.endsWith(".jsonl"))).toHaveLength(1);
    expect(await shell.sandbox.run("grep", ["-rl", "side-", shell.env.HOME])).toMatchObject({ status: 1, stdout: "" });
  },
);

test("a side question that failed or timed out does not reach the next", { tags: ["real"] }, async () => {
  const shell = await openShell();
  expect(await shell.ask("--once", "%status 400")).toMatchObject({ status: 1, stdout: "" });
  expect(await historyOf(shell, "--once")).toEqual(["%history"]);
  expect(await shell.ask("--once", "--timeout", "1", "%hang")).toMatchObject({ status: 124, stdout: "" });
  expect(await historyOf(shell, "--once")).toEqual(["%history"]);
});

test("repeated side questions share one warm claude, beside the conversation's", async () => {
  const shell = await openShell();
  for (const words of [["a"], ["--once", "b"], ["c"], ["--once", "d"]])
    expect(await shell.answer(...words)).toBe(`echo: ${words.at(-1)}`);
  expect(await shell.answer("--once", { stdin: "e\n" })).toBe("echo: e");
  expect(shell.sandbox.claudeStarts()).toHaveLength(2);
});

test(
  "--lean sends no tools, and a request of under 5 KB that holds no earlier question",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    expect(await shell.answer("--lean", "hello")).toBe("echo: hello");
    expect(await historyOf(shell, "--lean")).toEqual(["%history"]);
    const request = JSON.stringify(shell.sandbox.apiRequests().at(-1));
    expect(request).not.toContain('"tools":[{');
    expect(request.length).toBeLessThan(5000);
  },
);

test("side questions with many system prompts leave a bounded number of processes", async () => {
  const shell = await openShell();
  const gate = gateIn(shell);
  for (const n of [1, 2, 3, 4, 5, 6]) await shell.answer("--system", `prompt ${n}`, "q");
  const last = shell.answer("--once", `%wait ${gate.path}`);
  await gate.reached();
  expect(runningClaudes(shell).length).toBeLessThanOrEqual(2);
  gate.open();
  await last;
});

test("--system and --role add to the system prompt of one side question", { tags: ["real"] }, async () => {
  const shell = await openShell();
  writeRole(shell, "pirate", PIRATE);
  await shell.answer("one");
  expect(await historyOf(shell, "--system", "Be terse.", "--role", "pirate")).toEqual(["%history"]);
  expect(await shell.answer("--once", "two")).toBe("echo: two");
  expect(await historyOf(shell)).toEqual(["one", "%history"]);
  const [, withRole, ...later] = systemPrompts(shell);
  expect(withRole).toContain(PIRATE);
  expect(withRole).toContain("Be terse.");
  expect(later.join()).not.toContain("pirate");
});

test("a role with a BOM, CRLF and a non-ASCII name is read as its text", async () => {
  const shell = await openShell();
  writeRole(shell, "rédacteur en chef", "\uFEFFPremière ligne\r\n日本語\r\n");
  await shell.answer("--role", "rédacteur en chef", "hello");
  expect(systemPrompts(shell)[0]).toContain("Première ligne\\n日本語");
  expect(systemPrompts(shell)[0]).not.toContain("\uFEFF");
});

test("a role that is not UTF-8 is not garbled in silence", async () => {
  const shell = await openShell();
  writeRole(shell, "latin", Buffer.from("Réponds en français\n", "latin1"));
  expect((await shell.ask("--role", "latin", "hello")).stderr).toMatch(/latin\.md.*UTF-8/);
});

test("a role that was edited applies to the next question", async () => {
  const shell = await openShell();
  for (const wording of ["first wording", "second wording"]) {
    writeRole(shell, "r", wording);
    await shell.answer("--role", "r", "hello");
    expect(systemPrompts(shell).at(-1)).toContain(wording);
  }
});

test("an unknown role is a usage error that names the file to write and the roles there are", async () => {
  const shell = await openShell();
  writeRole(shell, "pirate", PIRATE);
  expect(await shell.ask("--role", "parrot", "hello")).toMatchObject({
    status: 2,
    stderr: expect.stringMatching(/roles\/parrot\.md.*pirate/),
  });
  expect(shell.sandbox.apiRequests()).toEqual([]);
});

test("a role given with --chat stays with that chat in a later shell", { tags: ["real"] }, async () => {
  const shell = await openShell();
  writeRole(shell, "pirate", PIRATE);
  await shell.answer("--chat", "c", "--role", "pirate", "one");
  await shell.close();
  expect(await historyOf(shell.anotherShell(), "--chat", "c")).toEqual(["one", "%history"]);
  expect(systemPrompts(shell)[1]).toContain(PIRATE);
});

test("a role given to a chat that has begun reaches the model", { tags: ["real"] }, async () => {
  const shell = await openShell();
  writeRole(shell, "pirate", PIRATE);
  await shell.answer("--chat", "c", "one");
  await shell.answer("--chat", "c", "--role", "pirate", "two");
  expect(JSON.stringify(shell.sandbox.apiRequests().at(-1))).toContain(PIRATE);
});

test("a side question gets a new claude after a change of settings, servers, login or branch", async () => {
  const shell = await openShell();
  const ownServer = { projects: { [shell.cwd]: { mcpServers: { own: { command: "true" } } } } };
  const changes = [
    () => shell.write(".git/HEAD", "ref: refs/heads/one\n"),
    () => shell.write(".git/HEAD", "ref: refs/heads/two\n"),
    () => setClaudeSettings(shell, { permissions: { deny: ["Read(secret)"] } }),
    () => setServers(shell, { own: { command: "true" } }),
    () => shell.write("~/.claude.json", JSON.stringify({ primaryApiKey: "another" })),
    () => shell.write("~/.claude.json", JSON.stringify({ primaryApiKey: "another", ...ownServer })),
  ];
  for (const [earlier, change] of changes.entries()) {
    await change();
    await shell.answer("--once", "one");
    await shell.answer("--once", "two");
    expect(startCount(shell)).toBe(earlier + 1);
  }
});
