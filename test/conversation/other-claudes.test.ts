import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { identify } from "../../src/system/processes.ts";
import { historyOf } from "../support/lifecycle.ts";
import { history, transcripts } from "../support/scene.ts";
import { openShell } from "../support/shell.ts";

/** Writes the file that a full-screen claude keeps while it runs. This process stands in for that claude. */
function openInClaude(shell, sessionId, fields = {}) {
  const { pid, started: procStart } = identify(process.pid);
  const file = { pid, procStart, sessionId, entrypoint: "cli", ...fields };
  shell.write(`~/.claude/sessions/${pid}.json`, JSON.stringify(file));
}

async function conversationOfClaudes(shell) {
  const { stdout } = await shell.sandbox.run("claude", ["-p", "--output-format", "json", "one"]);
  return JSON.parse(stdout).session_id;
}

test.for(["-c", "/resume"])("%s goes on with a copy of what claude has open", { tags: ["real"] }, async (way) => {
  const shell = await openShell();
  const id = await conversationOfClaudes(shell);
  const [original] = transcripts(shell);
  const before = readFileSync(original, "utf8");
  openInClaude(shell, id);
  const { stderr } = await shell.ask(...(way === "-c" ? ["-c", "/status"] : ["/resume", id]));
  expect(stderr).toMatch(/is open in claude, so this goes on with a copy/);
  expect(await history(shell)).toEqual(["one", "%history"]);
  expect(readFileSync(original, "utf8")).toBe(before);
  expect(await shell.json("/chats")).toMatchObject([{ current: true }, { conversation_id: id, origin: "claude" }]);

  const copy = (await shell.json("/status")).conversation_id;
  await shell.anotherShell().answer("/resume", id);
  expect((await shell.json("/status")).conversation_id).toBe(copy);
});

test.each([
  [["two"], ["one", "more", "two", "%history"]],
  [["/undo"], ["one", "%history"]],
  [["/retry"], ["one", "more", "%history"]],
])("so does %j in a chat that claude has opened since", async (words, expected) => {
  const shell = await openShell();
  await shell.answer("--chat=a", "one");
  const { conversation_id: id } = await shell.json("--chat=a", "more");
  const [original] = transcripts(shell);
  const messages = () => readFileSync(original, "utf8").match(/.*"uuid".*/g);
  const before = messages();
  openInClaude(shell, id);
  expect((await shell.ask("--chat=a", ...words)).stderr).toContain("goes on with a copy");
  expect(await historyOf(shell, "--chat=a")).toEqual(expected);
  expect(messages()).toEqual(before);
});

test("/delete refuses a conversation that claude has open", async () => {
  const shell = await openShell();
  const { conversation_id: id } = await shell.json("one");
  openInClaude(shell, id);
  expect(await shell.ask("/delete", id)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("open in claude"),
  });
  expect(transcripts(shell)).toHaveLength(1);
});

test.each([{ pid: 2 ** 22 + 1 }, { entrypoint: "sdk-cli" }])("a claude with %j takes no copy", async (fields) => {
  const shell = await openShell();
  const id = await conversationOfClaudes(shell);
  openInClaude(shell, id, fields);
  expect(await shell.json("-c", "two")).toMatchObject({ conversation_id: id });
});

test("what was said in claude itself meanwhile is heard by the next question", { tags: ["real"] }, async () => {
  const shell = await openShell();
  const { conversation_id: id } = await shell.json("one");
  await shell.sandbox.run("claude", ["-p", "--resume", id, "two"]);
  expect(await history(shell)).toEqual(["one", "two", "%history"]);
});
