import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { waitUntil } from "../../support/sandbox.mjs";
import {
  bashTool,
  gateIn,
  history,
  isGone,
  jsonLines,
  lines,
  price,
  requestLog,
  say,
  transcripts,
} from "../../support/scene.ts";
import { openShell, sees } from "../../support/shell.ts";

/** Runs --each on one worker. */
const each = (shell, items, ...words) =>
  shell.answer("--each", "-j", "1", ...words, { stdin: Array.isArray(items) ? lines(...items) : items });

test("answers come in input order, however they finish", async () => {
  const shell = await openShell();
  const [first, third] = [gateIn(shell, "first"), gateIn(shell, "third")];
  const { seen, finished } = shell.start("--each", "-j", "2", "{}", { stdin: lines(first.wait, "second", third.wait) });
  await third.reached();
  expect(seen.stdout).toBe("");
  first.open();
  await waitUntil(() => seen.stdout.includes("echo: second"));
  third.open();
  expect(await finished).toMatchObject({
    status: 0,
    stdout: lines("released", "echo: second", "released"),
    stderr: "",
  });
});

test("four items run at once by default, on workers that are reused and end with the run", async () => {
  const shell = await openShell();
  const gates = ["1", "2", "3", "4"].map((name) => gateIn(shell, name));
  const run = shell.answer("--each", "{}", { stdin: lines(...gates.map((gate) => gate.wait)).repeat(2) });
  for (const gate of gates) await gate.reached();
  for (const gate of gates) gate.open();
  await run;
  expect(shell.sandbox.claudeStarts().map(({ pid }) => isGone(pid))).toEqual([true, true, true, true]);
});

test("no item sees another or the conversation, and none leaves a transcript", { tags: ["real"] }, async () => {
  const shell = await openShell();
  await shell.answer("before");
  expect(await each(shell, ["a", "b", "c"], "{} %history")).toBe('["a %history"]\n["b %history"]\n["c %history"]');
  expect(await history(shell)).toEqual(["before", "%history"]);
  await shell.close();
  expect(transcripts(shell)).toHaveLength(1);
});

test("a worker whose reset did not take is restarted", async () => {
  const shell = await openShell();
  shell.env.MOCK_FAULTS = "deaf-clear";
  expect(await each(shell, ["a", "b"], "{} %history")).toBe('["a %history"]\n["b %history"]');
});

test("an item is never a slash command or a mention", { tags: ["real"] }, async () => {
  const shell = await openShell();
  const mention = `@${shell.write("secret", "private words\n")}`;
  expect(await each(shell, ["/clear", "/help", mention], "{}")).toBe(`echo: /clear\necho: /help\necho: ${mention}`);
  await each(shell, [mention], "describe");
  expect(requestLog(shell)).not.toContain("private words");
});

test("every {} stands for the item, exactly as it is", async () => {
  const shell = await openShell();
  const item = "$& $(touch ran) {} é";
  expect(await each(shell, [item], "<{}>", "<{}>")).toBe(`echo: <${item}> <${item}>`);
});

test("without {} the item is attached, and without a question it is the question", async () => {
  const shell = await openShell();
  expect(await each(shell, ["apple", "pear"], sees("apple"))).toBe("true\nfalse");
  expect(await each(shell, ["plum"])).toBe("echo: plum");
});

test("empty lines are skipped, CRLF is fine and the last line needs no newline", async () => {
  const shell = await openShell();
  expect(await each(shell, "a\r\n\r\n\nb", "<{}>")).toBe("echo: <a>\necho: <b>");
});

test("-0 takes items that hold newlines", async () => {
  const shell = await openShell();
  expect(await each(shell, "a\nb\0c\0", "-0", "<{}>")).toBe("echo: <a\nb>\necho: <c>");
});

test("no items is a success that starts no claude", async () => {
  const shell = await openShell();
  expect(await each(shell, [], "{}")).toBe("");
  expect(shell.sandbox.claudeStarts()).toEqual([]);
});

test("--json prints one object a line, with its input and its own cost", { tags: ["real"] }, async () => {
  const shell = await openShell();
  expect(jsonLines(await each(shell, ["a", "b"], "--json", "{}"))).toMatchObject([
    { input: "a", text: "echo: a", cost_usd: price(1) },
    { input: "b", text: "echo: b", cost_usd: price(1) },
  ]);
});

test("-f, --role and -m apply to each item", { tags: ["real"] }, async () => {
  const shell = await openShell();
  shell.write("~/.config/cc-shell/roles/terse.md", "role words\n");
  shell.write("notes.txt", "file words\n");
  const items = ["%model", sees("file words"), sees("role words"), "%model"];
  expect(await each(shell, items, "-f", "notes.txt", "--role", "terse", "-m", "haiku", "{}")).toMatch(
    /^claude-haiku.*\ntrue\ntrue\nclaude-haiku/,
  );
});

test("-x, --lean and --schema apply to each item", { tags: ["real"] }, async () => {
  const shell = await openShell();
  expect(await each(shell, ["a", "b"], "--schema", '{"type":"object"}', '%json {"item":"{}"}')).toBe(
    '{"item":"a"}\n{"item":"b"}',
  );
  expect(await each(shell, ["c", "d"], "--lean", "-x", say("Here:\n```\n{}\n```"))).toBe("c\nd");
  expect(Buffer.byteLength(JSON.stringify(shell.sandbox.apiRequests().at(-1)))).toBeLessThan(10_000);
});

test("bad usage is refused before anything is sent", async () => {
  const shell = await openShell();
  const refused = { status: 2, stdout: "" };
  for (const option of ["-j0", "-j1.5", "-jx", "--bg", "--chat=a", "-n", "-j17"])
    expect(await shell.ask("--each", option, "{}", { stdin: "a\n" }), option).toMatchObject(refused);
  expect((await shell.ask("--each", "-j17", "{}", { stdin: "a\n" })).stderr).toContain("from 1 to 16");
  expect(await shell.ask("-j", "2", "hello")).toMatchObject(refused);
  expect(await shell.ask("--each", "{}", { stdin: "a\0b\0" })).toMatchObject(refused);
  expect(requestLog(shell)).toBe("");
});

test("an item's tool that needs approval is denied without a prompt", async () => {
  const shell = await openShell();
  const { stdout, ...rest } = await shell.ask("--each", "{}", {
    stdin: bashTool("touch made"),
    terminal: true,
    answers: ["yes"],
  });
  expect(stdout).toMatch(/^tool failed/m);
  expect(rest).toMatchObject({ status: 0, prompts: [] });
  expect(readdirSync(shell.cwd)).toEqual([]);
});

test("-f {} attaches each item's file by its very name, and a bad one fails that item alone", async () => {
  const shell = await openShell();
  for (const name of ["a b.txt", "[c].txt", "c.txt", "shared"]) shell.write(name, `in ${name}`);
  const stdin = "a b.txt\nmissing\n*.txt\n/dev/stdin\n[c].txt\n";
  const { status, stdout, stderr } = await shell.ask("--each", "-j1", "-f", "shared", "-f", "{}", "sum up", { stdin });
  const file = (name) => `<file name="${name}">\nin ${name}\n</file>\n`;
  expect(stdout).toBe(["a b.txt", "[c].txt"].map((name) => `echo: ${file("shared")}${file(name)}sum up\n`).join(""));
  expect([status, stderr]).toEqual([
    1,
    expect.stringMatching(/item 2 .*cannot read missing.*item 3 .*item 4 .*3 of 5/s),
  ]);
  expect(await shell.answer("--each", "-f", "{}.txt", "name {}", { stdin: "c\n" })).toBe(
    `echo: ${file("c.txt")}name c`,
  );
  expect((await shell.ask("-f", "{}", "sum up")).stderr).toContain("only with --each");
});

test("on a terminal each answer has its item above it, and --tag puts it before each line", async () => {
  const shell = await openShell();
  const ask = (...words) => shell.answer("--each", "-j", "1", ...words);
  const stdin = lines("a", "b\x1b[2J");
  expect(await ask(say("one\ntwo"), { stdin, terminal: { color: false } })).toBe(
    "==> a <==\none\ntwo\n\n==> b␛[2J <==\none\ntwo",
  );
  expect(await ask("--tag", say("one\n\ntwo\n"), { stdin: lines("a b", "c") })).toBe(
    "a b\tone\na b\t\na b\ttwo\nc\tone\nc\t\nc\ttwo",
  );
});
