import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { waitUntil } from "../support/sandbox.mjs";
import { gateIn } from "../support/scene.ts";
import { openShell, tool } from "../support/shell.ts";

const ECHO_HI = tool("Bash", { command: "echo hi" });

test("a pipe gets nothing before the end, unless --stream is given", async () => {
  const shell = await openShell();
  const [first, second] = [gateIn(shell, "first"), gateIn(shell, "second")];
  const whole = { stdout: "before after\n", stderr: "" };
  const held = shell.start(`%pause ${first.path}`);
  await first.reached();
  expect(held.seen.stdout).toBe("");
  first.open();
  expect(await held.finished).toMatchObject(whole);
  const streamed = shell.start("--stream", `%pause ${second.path}`);
  await waitUntil(() => streamed.seen.stdout === "before ");
  second.open();
  expect(await streamed.finished).toMatchObject(whole);
});

test("thinking stays out, and every text block of the answer stays in", { tags: ["real"] }, async () => {
  const shell = await openShell();
  expect(await shell.answer("%think")).toMatch(/^first block\n*second block$/);
  expect(await shell.answer("--stream", "%think")).toMatch(/^first block\n*second block$/);
});

test("a pipe gets no narration from between tool calls, and no progress", { tags: ["real"] }, async () => {
  const shell = await openShell();
  expect(await shell.ask(ECHO_HI)).toMatchObject({ stdout: 'tool ran: "hi"\n', reply: 'tool ran: "hi"', stderr: "" });
});

test("a subagent's text, unknown events and lines that are not JSON are passed over", async () => {
  const shell = await openShell();
  for (const question of ["%subagent %words 2", "%noise %words 2"]) {
    expect(await shell.ask(question)).toMatchObject({ stdout: "w0 w1 \n", stderr: "" });
    expect(await shell.ask("--stream", question)).toMatchObject({ stdout: "w0 w1 \n", stderr: "" });
  }
});

test("a result that nobody asked for is not taken for the answer", async () => {
  const shell = await openShell();
  expect(await shell.answer("%unsolicited %words 1")).toBe("w0 ");
  expect(await shell.answer("next")).toBe("echo: next");
});

test("a background task's own turn is not taken for the next answer", { tags: ["real"] }, async () => {
  const shell = await openShell({ env: { CLAUDE_ALLOWED_TOOLS: "Bash" } });
  await shell.answer(tool("Bash", { command: "until [ -e go ]; do sleep 0.05; done", run_in_background: true }));
  shell.write("go", "");
  await waitUntil(() =>
    /<task-notification>.*completed.*<\/task-notification>/.test(readFileSync(shell.env.API_REQUEST_LOG, "utf8")),
  );
  expect(await shell.answer('%say "mine"')).toBe("mine");
  expect(await shell.answer('%say "also mine"')).toBe("also mine");
});

test("the streamed text is the answer when the result comes empty", async () => {
  const shell = await openShell();
  expect(await shell.ask("%empty %words 2")).toMatchObject({ stdout: "w0 w1 \n", reply: "w0 w1 " });
});

test("a retry is shown on stderr, unless -q is given", { tags: ["real"] }, async () => {
  const shell = await openShell();
  const recovered = { status: 0, stdout: "recovered\n" };
  expect(await shell.ask("%status 529 1")).toMatchObject({
    ...recovered,
    stderr: expect.stringMatching(/^.*529.*retrying.*\n$/),
  });
  expect(await shell.ask("-q", "%status 500 1")).toMatchObject({ ...recovered, stderr: "" });
});

test("a pipe gets nothing from an attempt that was cut", { tags: ["real"] }, async () => {
  const shell = await openShell();
  expect(await shell.ask("%drop one")).toMatchObject({ stdout: "alpha beta gamma\n", reply: "alpha beta gamma" });
});

test("a streamed answer that was cut starts over on a new line, and stderr says so", async () => {
  const shell = await openShell();
  const { stdout, stderr, reply } = await shell.ask("--stream", "%drop one");
  expect(stdout).toMatch(/^alpha (beta )?\nalpha beta gamma\n$/);
  expect(reply).toBe("alpha beta gamma");
  expect(stderr).toMatch(/retry|starts over/);
});
