import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { addLingerer, hastenKills, requestsWith, script, untilGone } from "../support/lifecycle.ts";
import { waitUntil } from "../support/sandbox.mjs";
import { gateIn, lastClaude, writeProgram } from "../support/scene.ts";
import { openShell, tool } from "../support/shell.ts";

const WITH_BASH = { env: { CLAUDE_ALLOWED_TOOLS: "Bash" } };
const SLOW_TOOL = tool("Bash", { command: "sleep 1; linger; true" });
const LOST = { status: 1, stdout: "", reply: "", stderr: expect.stringContaining("not sent again") };
const HISTORY_FROM_ONE = /^\["one",.*%history"\]$/;

test("a claude that is killed while idle is resumed without a word", { tags: ["real"] }, async () => {
  const shell = await openShell();
  await shell.answer("one");
  process.kill(lastClaude(shell).pid, "SIGKILL");
  expect(await shell.ask("two")).toMatchObject({ stdout: "echo: two\n", stderr: "" });
  process.kill(lastClaude(shell).pid, "SIGTERM");
  await untilGone(lastClaude(shell).pid);
  expect(await shell.ask("%history")).toMatchObject({ stdout: '["one","two","%history"]\n', stderr: "" });
});

test("a question fails, and is not sent again, when claude is killed mid-answer", { tags: ["real"] }, async () => {
  const shell = await openShell();
  const gate = gateIn(shell);
  await shell.answer("one");
  const doomed = shell.ask(`%pause ${gate.path}`);
  await gate.reached();
  process.kill(lastClaude(shell).pid, "SIGKILL");
  expect(await doomed).toMatchObject(LOST);
  expect(requestsWith(shell, "%pause")).toHaveLength(1);
  gate.open();
  expect(await shell.answer("%history")).toMatch(HISTORY_FROM_ONE);
});

test("a running tool does not outlive a claude that is killed", { tags: ["real"] }, async () => {
  const shell = await openShell(WITH_BASH);
  const toolPid = addLingerer(shell);
  await shell.answer("one");
  const doomed = shell.ask(SLOW_TOOL);
  const pid = await toolPid();
  process.kill(lastClaude(shell).pid, "SIGKILL");
  await untilGone(pid);
  expect(await doomed).toMatchObject(LOST);
  expect(await shell.answer("%history")).toMatch(HISTORY_FROM_ONE);
});

test("a running tool does not outlive a helper that is killed", { tags: ["real"] }, async () => {
  const shell = await openShell(WITH_BASH);
  const toolPid = addLingerer(shell);
  const finished = script(
    shell,
    `ask -n one; echo "$CC_PID" >../helper.pid
    ask -n '${SLOW_TOOL}'; echo "status $? reply [$REPLY]"
    await_exit "$(cat ../linger.pid)"; ask -n %history`,
  );
  const pid = await toolPid();
  process.kill(Number(readFileSync(shell.sandbox.path("helper.pid"), "utf8")), "SIGKILL");
  await untilGone(pid);
  expect(await finished).toMatchObject({
    lines: ["echo: one", "status 1 reply []", expect.stringMatching(HISTORY_FROM_ONE)],
    stderr: LOST.stderr,
  });
});

test("a claude that a dead helper left behind is ended before the conversation is resumed", async () => {
  const shell = await openShell({ env: hastenKills() });
  writeProgram(
    shell,
    shell.sandbox.path("bin/checking-claude"),
    'ps -o stat= -p "$(cut -f 1 ../starts.tsv)" | grep -cv Z >running; exec claude "$@"',
  );
  const { lines } = await script(
    shell,
    `ask -n %ignore-term one >/dev/null
    kill -KILL "$CC_PID"; await_exit "$CC_PID"
    CLAUDE_BIN=checking-claude ask -n %history; cat running`,
  );
  expect(lines).toEqual(['["%ignore-term one","%history"]', "0"]);
});

test("a question that was queued behind the one that claude died in is answered", async () => {
  const shell = await openShell();
  const gate = gateIn(shell);
  const doomed = shell.ask(`%wait ${gate.path}`);
  await gate.reached();
  const queued = shell.start("two", { terminal: { stdoutIsTerminal: false } });
  await waitUntil(() => queued.seen.stderr.includes("waiting"));
  process.kill(lastClaude(shell).pid, "SIGKILL");
  expect(await doomed).toMatchObject(LOST);
  expect(await queued.finished).toMatchObject({ status: 0, stdout: "echo: two\n" });
});

test("a kill during the very first turn leaves a shell that answers", { tags: ["real"] }, async () => {
  const shell = await openShell();
  const gate = gateIn(shell);
  const doomed = shell.ask(`%pause ${gate.path}`);
  await gate.reached();
  process.kill(lastClaude(shell).pid, "SIGKILL");
  expect(await doomed).toMatchObject({ status: 1, stdout: "" });
  expect(await shell.answer('%say "fine"')).toBe("fine");
});
