import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Catalog } from "../../src/conversation/catalog.ts";
import { updateCopy } from "../../src/conversation/transcript-copy.ts";
import { history, killClaude, transcripts } from "../support/scene.ts";
import { scratch } from "../support/scratch.mjs";
import { openShell } from "../support/shell.ts";

const stateOf = (shell, ...parts) => join(shell.env.HOME, ".local/state/cc-shell", ...parts);

test("the conversation and /tools outlast the runtime directory and the helper together", async () => {
  const shell = await openShell();
  await shell.answer("/tools", "none");
  await shell.answer("one");
  fs.rmSync(shell.directory, { recursive: true });
  await shell.replaceHelper();
  expect(await history(shell)).toEqual(["one", "%history"]);
  expect(await shell.answer("/tools")).toBe("none");
});

test("each config directory of claude's has a conversation of its own", { tags: ["real"] }, async () => {
  const shell = await openShell();
  const work = join(shell.env.HOME, "work");
  await shell.answer("one");
  shell.env.CLAUDE_CONFIG_DIR = work;
  const { stdout, stderr } = await shell.ask("--json", "two");
  expect(stderr).toContain(`now ${work}, which has a conversation of its own`);
  delete shell.env.CLAUDE_CONFIG_DIR;
  expect(await history(shell)).toEqual(["one", "%history"]);
  expect(await shell.json("/chats")).toMatchObject([
    { title: "one", turns: 2 },
    { title: "two", turns: 1 },
  ]);
  expect((await shell.ask("/resume", JSON.parse(stdout).conversation_id)).stderr).toContain("set CLAUDE_CONFIG_DIR");
  shell.env.CLAUDE_CONFIG_DIR = `${work}/`;
  expect(await history(shell)).toEqual(["two", "%history"]);
});

test("a transcript that was missing for a while can be resumed, with its costs", async () => {
  const shell = await openShell();
  const { conversation_id: id } = await shell.json("one");
  await killClaude(shell);
  const [transcript] = transcripts(shell);
  fs.renameSync(transcript, `${transcript}.away`);
  expect((await shell.ask("two")).stderr).toContain(`/resume ${id.slice(0, 8)}`);
  fs.renameSync(`${transcript}.away`, transcript);
  await shell.answer("/resume", id.slice(0, 8));
  expect(await history(shell)).toEqual(["one", "%history"]);
  expect((await shell.json("/cost")).turns).toHaveLength(2);
});

test.each([
  ["empty", ""],
  ["NULs", "\0\0\0"],
  ["torn", '{"version":1,"na'],
  ["missing", undefined],
])("a chat whose record is %s is listed, and goes on from its copy", async (_name, content) => {
  const shell = await openShell();
  await shell.answer("--chat", "Café", "one");
  await shell.replaceHelper();
  const directory = new Catalog(stateOf(shell)).directoryOf("Café");
  for (const path of [...transcripts(shell), `${directory}/record.json`, `${directory}/turns.jsonl`]) fs.rmSync(path);
  if (content !== undefined) fs.writeFileSync(`${directory}/record.json`, content);
  expect(await shell.json("/chats")).toMatchObject([{ name: "Café", title: "one" }]);
  expect(await shell.answer("--chat", "Café", "%history")).toBe('["one","%history"]');
});

test("a torn last line swallows nothing, in the ledger or in the transcript", { tags: ["real"] }, async () => {
  const shell = await openShell();
  await shell.answer("--chat", "a", "one");
  await shell.replaceHelper();
  const ours = ["turns.jsonl", "transcript.jsonl"].map((name) => stateOf(shell, "chats/a", name));
  for (const path of [...ours, ...transcripts(shell)]) fs.appendFileSync(path, '{"torn');
  await shell.answer("--chat", "a", "two");
  await shell.replaceHelper();
  for (const path of transcripts(shell)) fs.rmSync(path);
  expect(await shell.answer("--chat", "a", "%history")).toBe('["one","two","%history"]');
  expect((await shell.json("--chat", "a", "/cost")).turns).toHaveLength(3);
});

// A file in a directory's place refuses even root.
test("when nothing can be saved, the answer is printed, the path is named, and the conversation goes on", async () => {
  const shell = await openShell();
  shell.write(stateOf(shell), "");
  fs.rmSync(shell.directory, { recursive: true });
  shell.write(shell.directory, "");
  for (const chat of [[], ["--chat", "a"]]) {
    const warning = expect.stringMatching(/^ask: cannot write \/\S+: not a directory\. /m);
    expect(await shell.ask(...chat, "one")).toMatchObject({ status: 0, stdout: "echo: one\n", stderr: warning });
    shell.cd("below");
    expect(await shell.answer(...chat, "%history")).toBe('["one","%history"]');
  }
  expect((await shell.ask("/tools", "none")).stderr).toContain("may not last");
  expect(await shell.ask("/trust")).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/cannot write .*trust\.json/),
  });
});

test("a copy grows by what is new, and is made whole when the transcript is another", () => {
  const entry = (uuid, size = 10) => `${JSON.stringify({ type: "user", text: "x".repeat(size), uuid })}\n`;
  const root = scratch({ part: entry("a", 50_000) });
  const [copy, part] = [join(root, "copy"), join(root, "part")];
  updateCopy(copy, [part]);
  const { ino } = fs.statSync(copy);
  fs.appendFileSync(part, `${entry("b", 300_000)}{"half`);
  updateCopy(copy, [part]);
  expect([fs.statSync(copy).ino, fs.readFileSync(copy, "utf8")]).toEqual([
    ino,
    entry("a", 50_000) + entry("b", 300_000),
  ]);
  fs.writeFileSync(part, entry("c"));
  updateCopy(copy, [part]);
  expect(fs.readFileSync(copy, "utf8").match(/(?<="uuid":")./g)).toEqual(["a", "b", "c"]);
});

test("clean-up takes only old conversations whose transcripts are known to be gone, and lets other work run", async () => {
  const root = scratch({ "claude/projects/p/held.jsonl": "", "other/projects/p/there.jsonl": "" });
  const records = {
    gone: {},
    fresh: {},
    held: {},
    there: { home: `${root}/other` },
    unmounted: { home: `${root}/absent` },
  };
  for (const [id, fields] of Object.entries(records)) {
    const directory = join(root, "conversations", id);
    fs.mkdirSync(directory, { recursive: true });
    fs.writeFileSync(join(directory, "record.json"), JSON.stringify({ version: 1, id, ...fields }));
    if (id !== "fresh") fs.utimesSync(directory, 0, 0);
  }
  const pruning = new Catalog(root).prune([`${root}/claude`]);
  expect(fs.readdirSync(join(root, "conversations"))).toContain("gone");
  await pruning;
  expect(fs.readdirSync(join(root, "conversations"))).toEqual(["fresh", "held", "there", "unmounted"]);
});
