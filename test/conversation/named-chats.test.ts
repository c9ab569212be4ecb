import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { deleteTranscripts, historyOf, script } from "../support/lifecycle.ts";
import { waitUntil } from "../support/sandbox.mjs";
import { gateIn } from "../support/scene.ts";
import { openShell } from "../support/shell.ts";

const CHAT = ["--chat", "c"];
const STATE = "home/.local/state/cc-shell";

test(
  "a named chat outlives its shell, goes on in another directory, and is apart from the shell's",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    await shell.answer("--chat", "work", "one");
    await shell.answer("--chat", "other", "two");
    await shell.answer("three");
    await shell.close();
    const later = shell.anotherShell();
    later.cd("elsewhere");
    expect(await historyOf(later, "--chat", "work")).toEqual(["one", "%history"]);
    expect(await historyOf(later)).toEqual(["%history"]);
  },
);

// Locks are between processes, so in these cases the other shell is a real one.
test("two shells that take turns in one chat lose no turn", { tags: ["real"] }, async () => {
  const shell = await openShell();
  await shell.answer(...CHAT, "one");
  await script(shell, "ask -n --chat c two");
  await shell.answer(...CHAT, "three");
  expect((await script(shell, "ask -n --chat c %history")).lines).toEqual(['["one","two","three","%history"]']);
});

test("a shell waits for another's turn in the same chat", { tags: ["real"] }, async () => {
  const shell = await openShell();
  const gate = gateIn(shell);
  const first = script(shell, `ask -n --chat c %wait ${gate.path}`);
  await gate.reached();
  const second = shell.start(...CHAT, "%history", { terminal: { stdoutIsTerminal: false } });
  await waitUntil(() => second.seen.stderr.includes("s waiting "));
  gate.open();
  expect((await first).lines).toEqual(["released"]);
  expect(await second.finished).toMatchObject({ status: 0, stdout: `["%wait ${gate.path}","%history"]\n` });
});

test("shells that start one chat at the same moment all end up in it", async () => {
  const shell = await openShell();
  await Promise.all([1, 2, 3].map((n) => script(shell, `ask -n --chat c a${n}; ask -n --chat c b${n}`)));
  expect((await historyOf(shell, ...CHAT)).sort()).toEqual(["%history", "a1", "a2", "a3", "b1", "b2", "b3"]);
});

test("a named chat survives claude deleting its transcripts, more than once", { tags: ["real"] }, async () => {
  const shell = await openShell();
  await shell.answer(...CHAT, "one");
  await shell.answer(...CHAT, "two");
  await shell.replaceHelper();
  await deleteTranscripts(shell);
  expect(await shell.ask(...CHAT, "three")).toMatchObject({ status: 0, stderr: "" });
  await shell.replaceHelper();
  await deleteTranscripts(shell);
  expect(await historyOf(shell, ...CHAT)).toEqual(["one", "two", "three", "%history"]);
  expect((await shell.answer(...CHAT, "/log")).match(/^echo.*/gm)).toEqual(["echo: one", "echo: two", "echo: three"]);
});

test(
  "the copy holds the last turn even when claude and the helper are killed right after it",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    await script(
      shell,
      "ask -n --chat c one; ask -n --chat c two; kill -KILL $CC_PID $(cut -f 1 ../starts.tsv); cc_close",
    );
    await deleteTranscripts(shell);
    expect(await historyOf(shell, ...CHAT)).toEqual(["one", "two", "%history"]);
  },
);

test("what is stored is private and versioned, whatever the umask", async () => {
  const shell = await openShell();
  const state = shell.sandbox.path(STATE);
  await script(shell, "umask 000; ask -n --chat c one; ask -n two");
  const readable = await shell.sandbox.run("find", [state, ..."! -type l ( -perm -004 -o -perm -040 )".split(" ")]);
  expect(readable).toMatchObject({ status: 0, stdout: "" });
  expect(JSON.parse(readFileSync(`${state}/chats/c/record.json`, "utf8")).version).toBe(1);
});

test("a record from a later version is refused and left as it is", async () => {
  const shell = await openShell();
  await shell.answer(...CHAT, "one");
  await shell.replaceHelper();
  const record = shell.write(shell.sandbox.path(STATE, "chats/c/record.json"), '{"version":99}');
  const { status, stderr } = await shell.ask(...CHAT, "two");
  expect(status).not.toBe(0);
  expect(stderr).toContain(record);
  await shell.close();
  expect(readFileSync(record, "utf8")).toBe('{"version":99}');
});

test("names may have spaces and accents, differ by case, and cannot be paths", async () => {
  const shell = await openShell();
  expect(await shell.answer("--chat", "Café 日本", "one")).toBe("echo: one");
  expect(await historyOf(shell, "--chat", "café 日本")).toEqual(["%history"]);
  expect(await historyOf(shell, "--chat", "Café 日本")).toEqual(["one", "%history"]);
  expect(await shell.ask("--chat", "../up", "two")).toMatchObject({ status: 2, stdout: "" });
});

test("/new in a named chat empties that chat alone", async () => {
  const shell = await openShell();
  await shell.answer("own");
  await shell.answer(...CHAT, "one");
  expect(await shell.answer(...CHAT, "/new")).toBe("");
  expect(await historyOf(shell, ...CHAT)).toEqual(["%history"]);
  expect(await historyOf(shell)).toEqual(["own", "%history"]);
});
