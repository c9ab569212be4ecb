import { existsSync, readFileSync, rmSync } from "node:fs";
import { expect, test } from "vitest";
import { deleteTranscripts, historyOf, script } from "../../support/lifecycle.ts";
import { bashTool, filesIn, gateIn, history, say } from "../../support/scene.ts";
import { openShell, sees, tool } from "../../support/shell.ts";

const PNG = Buffer.from(
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==",
  "base64",
);

const askAll = async (shell, ...questions) => {
  for (const question of questions) await shell.answer(...[question].flat());
};

test("/undo takes back one exchange at a time, for good, and its cost stays", { tags: ["real"] }, async () => {
  const shell = await openShell();
  await askAll(shell, "one", "two", "three");
  const { cost_usd } = await shell.json("/cost");
  expect(await shell.ask("/undo")).toMatchObject({ status: 0, stdout: "", stderr: "ask: took back: three\n" });
  expect(await shell.json("/undo")).toMatchObject({ question: "two", changed_files: [] });
  expect(await shell.json("/cost")).toMatchObject({
    cost_usd,
    turns: [{}, { outcome: "undone" }, { outcome: "undone" }],
  });
  expect(await shell.json("/status")).toMatchObject({ turns: 1 });
  expect((await shell.answer("/log")).trimEnd()).toBe("> one\n\necho: one");
  await shell.replaceHelper();
  shell.cd("elsewhere");
  expect(await history(shell)).toEqual(["one", "%history"]);
});

test("/undo leaves no word in a chat's copy or in the search, down to an empty chat", { tags: ["real"] }, async () => {
  const shell = await openShell();
  await askAll(shell, ["--chat=work", "one"], ["--chat=work", "regretted"]);
  expect(await shell.json("/chats", "regretted")).toHaveLength(1);
  await shell.answer("--chat=work", "/undo");
  const files = filesIn(shell.env.HOME, /\.jsonl?$/);
  expect(files.filter((file) => readFileSync(`${shell.env.HOME}/${file}`, "utf8").includes("regretted"))).toEqual([]);
  await deleteTranscripts(shell);
  expect(await historyOf(shell, "--chat=work")).toEqual(["one", "%history"]);
  await askAll(shell, ["--chat=work", "/undo"], ["--chat=work", "/undo"]);
  expect(await shell.ask("--chat=work", "/undo")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("no exchange"),
  });
  expect(await shell.ask("--chat=work", "%history")).toMatchObject({ stdout: '["%history"]\n', stderr: "" });
});

test(
  "/undo names the files that tools changed, and counts commands, but not what was denied",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    await shell.answer(tool("Write", { file_path: `${shell.cwd}/denied`, content: "" }));
    await shell.answer("--allow=Bash", bashTool("touch made"));
    await shell.answer("--allow=Write", tool("Write", { file_path: `${shell.cwd}/notes`, content: "x" }));
    expect((await shell.ask("/undo")).stderr).toMatch(/changed notes, and those changes stay/);
    expect((await shell.ask("/undo")).stderr).toMatch(/had run 1 command/);
    expect(await shell.json("/undo")).toMatchObject({ changed_files: [], other_tool_calls: 0 });
    expect(existsSync(`${shell.cwd}/notes`)).toBe(true);
  },
);

test("/undo reaches behind a compaction", { tags: ["real-only"] }, async () => {
  const shell = await openShell();
  await askAll(shell, "one", "regretted", "/compact", "/undo");
  expect(await shell.answer(sees("regretted"))).toBe("false");
  expect((await history(shell))[0]).toBe("one");
});

test("/retry asks again in the same place, with the attachments as they were", { tags: ["real"] }, async () => {
  const shell = await openShell();
  shell.write("a.txt", "as it was");
  shell.write("b.png", PNG);
  await askAll(shell, "one", ["-f", "a.txt", "-f", "b.png", "%model", { stdin: "from stdin" }]);
  shell.write("a.txt", "changed");
  await shell.replaceHelper();
  expect(await shell.answer("/retry", "-m", "opus")).toContain("opus");
  const last = JSON.stringify(shell.sandbox.apiRequests().at(-1));
  for (const part of ["as it was", "from stdin", '"type":"image"', "%model"])
    expect(last.split(part), part).toHaveLength(2);
  expect(await shell.answer("/retry -m haiku")).toContain("haiku");
  expect((await shell.json("/log")).messages.map(({ role }) => role)).toEqual([
    "user",
    "assistant",
    "user",
    "assistant",
  ]);
});

test("/retry keeps data from being interpreted, and runs a custom command again", { tags: ["real"] }, async () => {
  const shell = await openShell();
  shell.write("key", "top secret");
  shell.write("~/.claude/commands/greet.md", "Greet $ARGUMENTS");
  await askAll(shell, ["--", "see @key"], "/retry");
  expect(await shell.answer(sees("top secret"))).toBe("false");
  const first = await shell.answer("/greet", "Ada", { stdin: "from stdin" });
  expect(first).toMatch(/from stdin.*Greet Ada/s);
  expect(await shell.answer("/retry")).toBe(first);
});

test.each([
  ["the same helper", false],
  ["a new helper", true],
])("after a question that failed, /retry in %s asks that one, and the one before stays", async (_name, replaces) => {
  const shell = await openShell();
  await shell.answer("one");
  expect((await shell.ask("%status 400 1")).status).toBe(1);
  if (replaces) await shell.replaceHelper();
  expect(await shell.answer("/retry")).toBe("recovered");
  expect(await history(shell)).toEqual(["one", "%status 400 1", "%history"]);
});

test.each([false, true])(
  "/undo after a question that failed spares the one before; new helper: %s",
  async (replaces) => {
    const shell = await openShell();
    await shell.answer("one");
    await shell.ask("%status 400");
    if (replaces) await shell.replaceHelper();
    expect(await shell.json("/undo")).toMatchObject({ question: "%status 400" });
    expect(await history(shell)).toEqual(["one", "%history"]);
  },
);

test("a /retry that is interrupted puts the old answer back, and its cost is counted", async () => {
  const shell = await openShell();
  const gate = gateIn(shell);
  gate.open();
  await askAll(shell, "one", gate.pause);
  for (const path of [gate.path, `${gate.path}.waiting`]) rmSync(path, { force: true });
  const retry = shell.start("/retry");
  await gate.reached();
  retry.interrupt();
  await shell.answer("two");
  expect(await shell.answer("/log")).toMatch(/\n\nbefore after\n\n> two/);
  expect((await shell.json("/cost")).turns.map(({ outcome }) => outcome)).toEqual([
    "answered",
    "answered",
    "interrupted",
    "answered",
  ]);
});

test("/retry asks a first question that failed", async () => {
  const shell = await openShell();
  expect((await shell.ask("/retry")).status).toBe(2);
  await shell.ask("%status 400 1");
  expect(await shell.answer("/retry")).toBe("recovered");
});

test.each([[[]], [["one"]]])("a /retry that fails puts the old answer back, after %j", async (earlier) => {
  const shell = await openShell();
  await askAll(shell, ...earlier, say("kept"));
  const log = await shell.answer("/log");
  shell.env.MOCK_FAULTS = "stale-login";
  expect((await shell.ask("/retry")).status).toBe(1);
  delete shell.env.MOCK_FAULTS;
  expect(await shell.answer("/log")).toBe(log);
  expect(await shell.json("/status")).toMatchObject({ turns: earlier.length + 1 });
  expect(await history(shell)).toEqual([...earlier, say("kept"), "%history"]);
});

test("/retry of a chat's first question keeps its system prompt", async () => {
  const shell = await openShell();
  await shell.answer("--chat=work", "--system", "Speak like a pirate", sees("like a pirate"));
  expect(await shell.answer("--chat=work", "/retry")).toBe("true");
});

test.for(["/retry", "/undo", "%status 400"])(
  "%s takes back one question, and leaves the interrupted one before it",
  { tags: ["real"] },
  async (words) => {
    const shell = await openShell();
    const gate = gateIn(shell);
    const first = shell.start(`review this ${gate.wait}`, { stdin: "CONTRACT" });
    await gate.reached();
    first.interrupt();
    if (words.startsWith("/")) await shell.answer("go on");
    await shell.ask(words);
    expect(await shell.answer(sees("CONTRACT"))).toBe("true");
    expect((await history(shell)).join().match(/go on|%status/g)).toEqual(words === "/retry" ? ["go on"] : null);
  },
);

test.for(["%status 400", "/undo"])(
  "after /compact, %s leaves what that kept",
  { tags: ["real-only"] },
  async (words) => {
    const shell = await openShell();
    await askAll(shell, "one", say("the kept answer").replace("kept", "\\u006bept"), "/compact");
    if (words === "/undo") await shell.answer("regretted");
    await shell.ask(words);
    expect(await shell.answer(sees("the kept answer"))).toBe("true");
    expect(JSON.stringify(shell.sandbox.apiRequests().at(-1))).not.toMatch(/regretted|%status/);
  },
);

test.for([
  ["a later exchange, and /log", ["one"], ["/log"], /before after$/],
  ["the only exchange, and -c", [], ["-c", "/log"], /before after$/],
  ["a chat's exchange, and a question", ["one"], ["--chat=a", sees("before after")], /^true$/],
])("a helper that is killed during /retry loses no answer: %s", { tags: ["real"] }, async (row) => {
  const [, earlier, words, expected] = row;
  const shell = await openShell();
  const { path, pause } = gateIn(shell);
  const chat = words[0] === "--chat=a" ? "--chat=a" : "";
  const { stdout } = await script(
    shell,
    `exec </dev/null; touch ${path}
    { ${earlier.map((question) => `ask ${chat} ${question};`).join("")} ask ${chat} "${pause}"; } >/dev/null
    rm ${path}*; ask ${chat} /retry &
    until [ -e ${path}.waiting ]; do sleep 0.02; done
    kill -KILL $CC_PID; wait; await_exit $CC_PID
    ${words[0] === "-c" ? "cc-shell " : ""}ask ${words.map((word) => `'${word}'`).join(" ")}`,
  );
  expect(stdout.trim()).toMatch(expected);
});
