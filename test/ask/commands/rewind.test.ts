import { existsSync, readdirSync, readFileSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { historyOf } from "../../support/lifecycle.ts";
import { DIRTY_REPOSITORY, runIn, treeAt } from "../../support/repository.mjs";
import { waitUntil } from "../../support/sandbox.mjs";
import { bashTool } from "../../support/scene.ts";
import { openShell, tool } from "../../support/shell.ts";

async function inRepository() {
  const shell = await openShell({ env: { CLAUDE_ALLOWED_TOOLS: "Bash,Write" } });
  runIn(shell, DIRTY_REPOSITORY);
  return { shell, dirty: treeAt(shell.cwd, { withGit: false }), now: () => treeAt(shell.cwd, { withGit: false }) };
}

const snapshotsOf = (shell) =>
  readdirSync(shell.sandbox.path("home/.local/state/cc-shell"), { recursive: true }).filter((path) =>
    path.endsWith("/snapshots"),
  );
const addedIn = (patch) => patch.match(/^\+[^+].*/gm);

test(
  "/diff shows an exchange or all, /rewind asks and restores from another tab, and /redo reverses that",
  { tags: ["real"] },
  async () => {
    const { shell, dirty, now } = await inRepository();
    const first = await shell.ask(bashTool("echo one >>edited; echo two >made"), { terminal: true });
    expect(first.stderr).toContain("· Changed edited, made → /diff");
    const afterFirst = now();
    const second = await shell.ask(tool("Write", { file_path: `${shell.cwd}/new`, content: "three\nfour\n" }), {
      terminal: true,
    });
    expect(second.stderr).toContain("· Write new +2 −0");
    const afterSecond = now();
    await shell.answer("no files");
    expect(await shell.answer("/log")).toContain("· Write new +2 −0");
    expect(addedIn(await shell.answer("/diff"))).toEqual(["+three", "+four"]);
    expect(addedIn(await shell.answer("/diff", "all"))).toEqual(["+one", "+two", "+three", "+four"]);

    const tab = shell.anotherShell();
    await shell.answer("/rename", "work");
    await tab.answer("/resume", "work");
    expect(await tab.json("/rewind")).toMatchObject({ question: "no files", restored_files: [] });
    expect(await tab.ask("/undo", "--files", { terminal: true, answers: ["no"] })).toMatchObject({ status: 1 });
    expect(now()).toEqual(afterSecond);
    const { prompts } = await tab.ask("/undo", "--files", { terminal: true, answers: ["yes"] });
    expect(prompts[0].text).toMatch(/remove +new\n.*ignored files/);
    expect(now()).toEqual(afterFirst);
    expect(addedIn(await tab.answer("/diff", "all"))).toEqual(["+one", "+two"]);
    await tab.answer("/redo");
    expect(now()).toEqual(afterSecond);
    await tab.answer("/rewind");
    await tab.answer("/rewind");
    expect(now()).toEqual(dirty);
    expect(await historyOf(tab)).toEqual(["%history"]);
  },
);

test("after a plain /undo, /rewind restores that exchange's files and takes no other back, until the next question", async () => {
  const { shell, dirty, now } = await inRepository();
  await shell.answer("one");
  await shell.answer(bashTool("touch made"));
  expect((await shell.ask("/undo")).stderr).toContain("/undo --files");
  expect(now()).not.toEqual(dirty);
  expect(await shell.json("/rewind")).toMatchObject({ question: null, restored_files: [`${shell.cwd}/made`] });

  await shell.answer(bashTool("touch made"));
  await shell.answer("/undo");
  await shell.answer("two");
  expect(await shell.json("/rewind")).toMatchObject({ question: "two", restored_files: [] });
  expect(await historyOf(shell)).toEqual(["one", "%history"]);
});

test("what the user writes while an approval waits is not claude's", { tags: ["real"] }, async () => {
  const { shell } = await inRepository();
  shell.env.CLAUDE_ALLOWED_TOOLS = "";
  const approve = () => (shell.write("meanwhile", "mine\n"), "yes");
  await shell.ask(bashTool("touch made"), { terminal: true, answers: [approve] });
  expect((await shell.json("/diff")).files).toEqual([`${shell.cwd}/made`]);
});

test("an interrupted command is rewound, and claude's note about that is no question", { tags: ["real"] }, async () => {
  const { shell, dirty, now } = await inRepository();
  const question = bashTool("touch made; sleep 600");
  const running = shell.start(question, { terminal: true });
  await waitUntil(() => existsSync(`${shell.cwd}/made`));
  running.interrupt();
  expect((await running.finished).stderr).toContain("→ interrupted");
  expect((await shell.json("/diff")).files).toEqual([`${shell.cwd}/made`]);
  expect((await shell.json("/log")).messages.filter(({ role }) => role === "user")).toEqual([
    { role: "user", text: question },
  ]);
  expect(await shell.json("/rewind")).toMatchObject({ question });
  expect(now()).toEqual(dirty);
});

test("a terminal gets the patch in colour and harmless, and a file that has changed since is named", async () => {
  const { shell } = await inRepository();
  await shell.answer(tool("Write", { file_path: `${shell.cwd}/new`, content: "\x1b]0;title\x07\n" }));
  shell.env.PAGER = "";
  const { stdout } = await shell.ask("/diff", { terminal: true });
  expect(stdout).toContain("\x1b[32m+␛]0;title");
  shell.write("new", "mine");
  expect(stripVTControlCharacters((await shell.ask("/rewind")).stderr)).toContain("left alone: new (changed since)");
  expect(readFileSync(`${shell.cwd}/new`, "utf8")).toBe("mine");
});

test("a turn that cannot write takes no snapshot, and snapshots go with their conversation", async () => {
  const { shell } = await inRepository();
  await shell.answer(tool("Read", { file_path: `${shell.cwd}/kept` }));
  expect(snapshotsOf(shell)).toEqual([]);
  const { conversation_id: id } = await shell.json(bashTool("touch made"));
  await shell.answer("/new");
  expect(snapshotsOf(shell)).toHaveLength(1);
  expect(await shell.answer("/diff")).toBe("");
  await shell.answer("/delete", id);
  expect(snapshotsOf(shell)).toEqual([]);
});

test.each([[["--files", "hello"]], [["/diff", "everything"]], [["/redo"]], [["/rewind"]]])(
  "%j is a usage error",
  async (words) => {
    expect(await (await openShell()).ask(...words)).toMatchObject({ status: 2, stdout: "" });
  },
);

test("a rewind after /retry takes back the files of both tries", async () => {
  const { shell, dirty, now } = await inRepository();
  await shell.answer(bashTool("echo more >>edited"));
  await shell.answer("/retry");
  await shell.answer("/rewind");
  expect(now()).toEqual(dirty);
});
