import { mkdirSync, readFileSync, utimesSync, writeFileSync } from "node:fs";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { startClaude } from "../../support/claude-client.mjs";
import { deleteTranscripts, historyOf } from "../../support/lifecycle.ts";
import { filesIn, history, say, transcripts, writeProgram } from "../../support/scene.ts";
import { openShell } from "../../support/shell.ts";

/** A conversation that the user had in claude itself. Resolves to its id. */
async function inClaude({ sandbox, cwd }, question) {
  const claude = startClaude(sandbox, [], { cwd });
  const { session_id } = await claude.ask(question);
  await claude.end();
  return session_id;
}

/** Each question in a conversation of its own. Resolves to a new shell. */
async function afterAsking(...questions) {
  const shell = await openShell();
  for (const question of questions) {
    await shell.answer(...[question].flat());
    await shell.answer("/new");
  }
  return shell.anotherShell();
}

test("-c goes on with the conversation that last had a turn in this directory", { tags: ["real"] }, async () => {
  const traveller = await openShell();
  const [settler, shell] = [traveller.anotherShell(), traveller.anotherShell()];
  await traveller.answer("here first");
  await settler.answer("here later");
  for (const directory of ["a", "../b"]) {
    traveller.cd(directory);
    await traveller.answer(`in ${directory}`);
  }
  const { stdout, stderr } = await shell.ask("-c", "%history");
  expect([JSON.parse(stdout), stderr]).toEqual([
    ["here later", "%history"],
    "ask: going on from just now: here later\n",
  ]);
  expect(await shell.ask("-c", "two")).toMatchObject({ stderr: "" });
  shell.cd("a");
  await shell.answer("--continue", "back");
  expect(await history(shell)).toEqual(["here first", "in a", "in ../b", "back", "%history"]);
});

test("-c with nothing to continue here, or only another account's, sends nothing", async () => {
  const shell = await openShell();
  await shell.answer("one");
  const other = shell.anotherShell();
  other.env.CLAUDE_CONFIG_DIR = shell.sandbox.path("other-account");
  shell.cd("new");
  for (const one of [shell, other])
    expect(await one.ask("-c", "two")).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("no conversation to continue"),
    });
  expect(shell.sandbox.apiRequests()).toHaveLength(1);
});

test(
  "claude's own conversations in this directory are listed, searched, resumed and continued",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    // claude keeps both directories' transcripts in one folder.
    shell.cd("a-b");
    await inClaude(shell, "of a namesake");
    shell.cd("../a/b");
    const id = await inClaude(shell, "older");
    await inClaude(shell, "newer");
    expect(await shell.json("/chats")).toMatchObject([
      { title: "newer", origin: "claude", cwd: shell.cwd, turns: 1 },
      { title: "older", conversation_id: id },
    ]);
    expect(await shell.json("/chats", "OLDER")).toMatchObject([{ match: "> older" }]);
    expect(await shell.ask("/delete", id)).toMatchObject({
      status: 2,
      stderr: expect.stringContaining("claude's own"),
    });
    expect(await historyOf(shell, "-c")).toEqual(["newer", "%history"]);
    await shell.answer("/resume", id.slice(0, 8));
    expect(await history(shell)).toEqual(["older", "%history"]);
    await shell.answer("/rename", "mine");
    expect((await shell.ask("/delete", "mine")).stderr).toContain("keeps its own transcript");
    expect(await shell.json("/chats", "older")).toMatchObject([{ origin: "claude" }]);
  },
);

test("/chats WORDS wants every word, in names, questions or answers, and shows the line", async () => {
  const shell = await afterAsking(
    say('first line\nthe \u0043afé (x.y) is "open"'),
    ["--chat=taxes", "the car"],
    "neither",
    [say("seen"), { stdin: "attached only" }],
  );
  const titles = async (...words) =>
    (await shell.json("/chats", ...words)).map(({ name, title }) => name ?? title.slice(0, 4));
  for (let run = 0; run < 2; run++) {
    expect(await titles("CAFÉ", '"open"', "(x.y)")).toEqual(["%say"]);
    expect(await titles("taxes car")).toEqual(["taxes"]);
    for (const absent of ["café car", "x..", "attached", "parentUuid", "said"])
      expect(await titles(absent), absent).toEqual([]);
  }
  expect(await shell.answer("/chats", "taxes", "echo")).toMatch(
    /^ {2}\w{8} {2}\[taxes\] the car .* just now\n {4}echo: the car$/,
  );
  await shell.answer("--chat=taxes", "the boat");
  expect(await titles("boat")).toEqual(["taxes"]);
});

test("the search survives a damaged index, and keeps no word of a transcript that is gone", async () => {
  const shell = await afterAsking("needle");
  const index = `${shell.env.HOME}/.local/state/cc-shell/search-index.jsonl`;
  await shell.answer("/chats");
  writeFileSync(index, readFileSync(index, "utf8").slice(0, -30));
  expect(await shell.json("/chats", "needle")).toHaveLength(1);
  await deleteTranscripts(shell);
  expect(await shell.json("/chats")).toEqual([]);
  expect(readFileSync(index, "utf8")).toBe("");
});

test("/chats fits 80 columns, shows no control character, and searches beyond the 50 that it lists", async () => {
  const shell = await openShell();
  shell.cd("深い/".repeat(20));
  const folder = `${shell.env.HOME}/.claude/projects/${shell.cwd.replace(/[^a-zA-Z0-9]/g, "-")}`;
  mkdirSync(folder, { recursive: true });
  for (let day = 1; day <= 60; day++) {
    const said = { user: `\x1b[2J day-${day}- ${"漢字".repeat(60)}`, assistant: "fine" };
    const entries = Object.entries(said).map(([type, content]) => ({
      type,
      uuid: type,
      cwd: shell.cwd,
      message: { content },
    }));
    const [path, time] = [`${folder}/${crypto.randomUUID()}.jsonl`, Date.now() / 1000 - day * 86_401];
    writeFileSync(path, entries.map((entry) => JSON.stringify(entry)).join("\n"));
    utimesSync(path, time, time);
  }
  const rows = (await shell.answer("/chats")).split("\n");
  expect(rows).toHaveLength(50);
  expect(rows[1]).toMatch(/day-2-.*深い {2}2 days ago$/);
  const found = (await shell.answer("/chats", "day-60-")).split("\n");
  expect(found).toHaveLength(2);
  for (const row of [...rows, ...found])
    expect([stringWidth(row) < 80, row.includes("\x1b")], row).toEqual([true, false]);
  expect((await shell.answer("/chats", { terminal: true })).split("\n")).toHaveLength(20);
});

test("/resume alone picks by number, and no pick changes nothing", async () => {
  const shell = await afterAsking("older", "newer");
  shell.env.TERM = "dumb";
  const { prompts, status } = await shell.ask("/resume", { terminal: true, answers: ["2"] });
  expect([status, prompts[0].text]).toEqual([0, expect.stringMatching(/^ 1 .*newer.*\n 2 .*older/)]);
  expect((await shell.ask("/resume", { terminal: true, answers: [""] })).status).toBe(1);
  expect((await shell.ask("/resume", { terminal: true, answers: ["3"] })).status).toBe(2);
  expect(await history(shell)).toEqual(["older", "%history"]);
});

test("/resume gives fzf rows and preview files, removes those, and asks for a number if fzf fails", async () => {
  const shell = await afterAsking("older", "newer");
  shell.env.PATH = `${writeProgram(shell, "bin/fzf", "").replace(/.fzf$/, "")}:${shell.env.PATH}`;
  expect(await shell.ask("/resume", { terminal: true })).toMatchObject({ needs: "program" });
  let preview;
  const runProgram = async ({ cwd, input }) => {
    preview = readFileSync(`${cwd}/1`, "utf8");
    return { status: 0, output: `a query\n${input.split("\n")[1]}\n` };
  };
  await shell.answer("/resume", { terminal: true, runProgram });
  expect([preview, filesIn(shell.directory, /preview/)]).toEqual(["> older\n\necho: older", []]);
  expect(await shell.answer("/log")).toContain("older");
  await shell.answer("/resume", {
    terminal: true,
    answers: ["1"],
    runProgram: async () => ({ status: 2, output: "" }),
  });
  expect(await shell.answer("/log")).toContain("newer");
});

test(
  "/rename makes a chat that outlasts claude's transcript, and other shells follow it",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    const other = shell.anotherShell();
    await other.answer("/resume", (await shell.json("one")).conversation_id);
    await shell.answer("/rename", "first name");
    await shell.answer("/rename", "Café", "notes");
    await other.answer("two");
    await shell.answer("three");
    expect(await shell.json("/chats")).toMatchObject([{ name: "Café notes", turns: 3, current: true }]);
    await Promise.all([shell.close(), other.close()]);
    await deleteTranscripts(shell);
    const later = shell.anotherShell();
    expect((await later.ask("/resume", "first name")).status).toBe(2);
    await later.answer("/resume", "Café notes");
    expect(await history(later)).toEqual(["one", "two", "three", "%history"]);
  },
);

test("/rename refuses a name that is taken or bad, and works before the first question", async () => {
  const shell = await afterAsking(["--chat=taken", "theirs"]);
  await shell.answer("/rename", "early");
  await shell.answer("one");
  for (const name of ["taken", "a/b"]) expect((await shell.ask("/rename", name)).status, name).toBe(2);
  expect(await shell.json("/chats")).toMatchObject([
    { name: "early", title: "one" },
    { name: "taken", title: "theirs" },
  ]);
});

test("/delete asks on a terminal, and then leaves nothing of the conversation", async () => {
  const shell = await afterAsking("spared");
  await shell.answer("doomed");
  await shell.answer("/rename", "work");
  await shell.answer("/chats");
  expect(await shell.ask("/delete", "work", { terminal: true, answers: ["no"] })).toMatchObject({ status: 1 });
  expect(await shell.ask("/delete", "work", { terminal: true })).toMatchObject({ status: 2 });
  expect(await history(shell)).toEqual(["doomed", "%history"]);
  const { prompts } = await shell.ask("/delete", "work", { terminal: true, answers: ["yes"] });
  expect(prompts[0].text).toMatch(/doomed\nDelete the chat work/);
  const files = filesIn(shell.env.HOME, /\.jsonl?$/).map((file) => readFileSync(`${shell.env.HOME}/${file}`, "utf8"));
  expect(files.filter((text) => text.includes("doomed"))).toEqual([]);
  expect(await shell.json("/status")).toMatchObject({ chat: null, claude_pid: null });

  const [{ conversation_id }] = await shell.json("/chats");
  expect(JSON.parse(await shell.answer("/delete", conversation_id.slice(0, 8), "--json"))).toEqual({
    conversation_id,
    name: null,
  });
  expect(transcripts(shell)).toEqual([]);
});

test("/undo never deletes a conversation that was begun in claude", async () => {
  const shell = await openShell();
  await inClaude(shell, "theirs");
  await shell.answer("-c", "/undo");
  expect(await shell.answer("/chats")).toContain("(in claude) theirs");
  expect(await history(shell)).toEqual(["%history"]);
});

test("a shell is told once that another has deleted its conversation", async () => {
  const shell = await openShell();
  await shell.answer("--chat=work", "one");
  await shell.anotherShell().answer("/delete", "work");
  expect((await shell.ask("--chat=work", "two")).stderr).toContain("another shell has deleted");
  await shell.answer("--chat=work", "/new");
  expect((await shell.ask("--chat=work", "three")).stderr).toBe("");
});
