import { expect, test } from "vitest";
import { waitUntil } from "../support/sandbox.mjs";
import { decodeAnswer } from "../../src/claude/decode.ts";
import { ProblemFinder } from "../../src/claude/problem.ts";
import { history, lines, requestLog } from "../support/scene.ts";
import { CLAUDE, openShell } from "../support/shell.ts";

const stream = (event) => ({ type: "stream_event", event });
const assistant = (text, fields) => ({ type: "assistant", message: { content: [{ type: "text", text }] }, ...fields });
const begun = (text) => [
  stream({ type: "message_start" }),
  stream({ type: "content_block_delta", delta: { type: "text_delta", text } }),
];
const reply = (text, stop_reason) => [
  ...begun(text),
  assistant(text),
  stream({ type: "message_delta", delta: { stop_reason } }),
];
const retry = { type: "system", subtype: "api_retry" };

test.each([
  ["a cut", [reply("mid-wo", "max_tokens"), reply("rd", "end_turn")], "rd", "mid-word"],
  [
    "a retry after a cut",
    [reply("mid-wo", "max_tokens"), begun("r"), retry, reply("rd", "end_turn")],
    "rd",
    "mid-word",
  ],
  ["a refusal", [reply("partial", "refusal"), reply("whole", "end_turn")], "whole", "whole"],
  ["a second reply", [reply("one", "end_turn"), reply("two", "end_turn")], "two", "one\n\ntwo"],
  ["compaction", [{ type: "system", subtype: "compact_boundary" }, assistant("old")], "", ""],
])("the answer after %s", (_name, events, result, expected) => {
  expect(decodeAnswer([...events.flat(), { type: "result", result }].map((event) => JSON.stringify(event)))).toBe(
    expected,
  );
});

test.each([
  ["too-long", "max_output_tokens", { result: "API Error: The model has reached its context window limit." }],
  ["too-long", "invalid_request", { result: "Prompt is too long" }],
  ["cut-off", "max_output_tokens", { result: "API Error: Claude's response exceeded the 32000 output token maximum." }],
  ["credit", "billing_error", { result: "Credit balance is too low" }],
  ["model", "invalid_request", { result: "There's an issue with the selected model (x)." }],
  ["refused", "invalid_request", { result: "change your model", stop_reason: "refusal" }],
  ["server", "unknown", { result: "API Error: 500 the model fell over" }],
  ["rate-limit", "rate_limit", { result: "API Error: 429", api_error_status: 429 }],
  ["connection", "unknown", { result: "API Error: Unable to connect to API (ECONNREFUSED)" }],
  ["account", "account_on_hold", { result: "On hold" }],
  ["api", undefined, { is_error: false, subtype: "error_max_turns" }],
  ["hook", undefined, { is_error: false, terminal_reason: "hook_stopped", result: "calling a tool" }],
])("the problem is %s after the error %s with %j", (problem, error, result) => {
  const finder = new ProblemFinder(false);
  finder.take(assistant("", { error }));
  expect(finder.troubleIn({ type: "result", is_error: true, ...result }).problem).toBe(problem);
});

test("a hook that blocks is found where claude names it only in a warning", () => {
  const finder = new ProblemFinder();
  const content = "UserPromptSubmit operation blocked by hook:\n[exit 2]: no way\n\n\nOriginal prompt: hi";
  finder.take({ type: "system", subtype: "informational", level: "warning", prevent_continuation: true, content });
  expect(finder.troubleIn({ type: "result", result: content }).text).toBe("a hook blocked the question: no way");
});

test("each ending of the real claude gets its own status, text and fix", { tags: ["real-only"] }, async () => {
  const shell = await openShell();
  const block = `case $(cat) in *blocked*) echo no way >&2; exit 2;; *stopped*) echo '{"continue":false}';; esac`;
  shell.write(
    "~/.claude/settings.json",
    JSON.stringify({ hooks: { UserPromptSubmit: [{ hooks: [{ type: "command", command: block }] }] } }),
  );
  const fails = async (question, pattern) =>
    expect(await shell.ask(question), question).toMatchObject({
      status: 1,
      stdout: "",
      stderr: expect.stringMatching(pattern),
    });

  expect(await shell.ask("%cut")).toMatchObject({ status: 0, stdout: "mid-word\n" });
  expect((await shell.ask("%cut", { terminal: true })).stdout).toBe("mid-word\n");
  await fails("blocked", /a hook blocked the question: no way/);
  await fails("stopped", /a hook blocked the question/);
  // Some releases write their request to go on as a plain message.
  const asked = (await history(shell)).filter((text) => !text.startsWith("Output token limit hit"));
  expect(asked).toEqual(["%cut", "%cut", "%history"]);
  expect(requestLog(shell)).not.toContain('"stopped');
  await fails("/vim", /vim.*\/help lists/);
  // The oldest release does not try again after a refusal.
  if (CLAUDE !== "2.1.281") expect(await shell.answer("%refuse once")).toBe("recovered");
  await fails("%refuse", /Put it in other words/);
  await fails("%nocredit", /Add credit/);
  expect(await shell.ask("/compact")).toMatchObject({
    status: 0,
    stdout: "\n",
    stderr: expect.stringContaining("is compacting"),
  });
  const each = await shell.ask("--each", "-j", "1", "{}", { stdin: lines("%nocredit", "never") });
  expect(each).toMatchObject({ status: 1, stdout: "", stderr: expect.stringMatching(/stopped early: Credit/) });
});

test("a plan's limit is announced once when near, and stops --each when reached", { tags: ["real-only"] }, async () => {
  const shell = await openShell({ env: { CLAUDE_CODE_OAUTH_TOKEN: "dummy", TZ: "Asia/Kolkata" } });
  delete shell.env.ANTHROPIC_API_KEY;
  expect((await shell.ask("%nearlimit")).stderr).toMatch(
    /96% of your plan's five-hour limit is used; it resets \w+,? \d\d:30/,
  );
  expect(await shell.ask("--once", "%nearlimit")).toMatchObject({ stdout: "fine\n", stderr: "" });
  const each = await shell.ask("--each", "-j", "1", "{}", { stdin: lines("%limit", "never") });
  expect(each).toMatchObject({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/stopped early: .*resets.*Wait until/),
  });
});

test("the turns after a rejected question outlast a claude that is killed", { tags: ["real"] }, async () => {
  const shell = await openShell();
  // Taken back to the first turn, claude would write so much again that it noted its last message anyway.
  for (const question of ["zero", "one"]) await shell.answer(question);
  expect(await shell.ask("%status 400")).toMatchObject({ status: 1 });
  await shell.answer("two");
  const { claude_pid: pid } = JSON.parse((await shell.ask("--json", "/status")).stdout);
  const projects = shell.sandbox.path("home/.claude/projects");
  await waitUntil(async () => (await shell.sandbox.run("grep", ["-rq", "echo: two", projects])).status === 0);
  process.kill(pid, "SIGKILL");
  expect(await shell.answer("%history")).toBe('["zero","one","two","%history"]');
});
