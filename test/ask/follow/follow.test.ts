import { PassThrough } from "node:stream";
import { expect, test } from "vitest";
import { waitUntil } from "../../support/sandbox.mjs";
import {
  gateIn,
  history,
  isGone,
  jsonLines,
  killClaude,
  lastClaude,
  requestLog,
  say,
  startCount,
  transcripts,
} from "../../support/scene.ts";
import { openShell, sees, setTimers } from "../../support/shell.ts";

const QUIET = say("[quiet]");

/** `feed` writes a line, and waits until claude's reply to it is out. */
function follow(shell, ...options) {
  setTimers({ followQuiet: 1 });
  const stdin = new PassThrough();
  const run = shell.start("--follow", ...options, "watch", { stdin });
  const feed = async (line) => {
    const printed = () => run.seen.stdout + run.seen.stderr;
    const before = printed();
    stdin.write(`${line}\n`);
    await waitUntil(() => printed() !== before);
  };
  const untilRequests = (count) => waitUntil(() => shell.sandbox.apiRequests().length >= count);
  return { ...run, stdin, feed, untilRequests };
}

test(
  "it prints only what claude has to say, remembers, and stays apart from the conversation",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    shell.write("normal.txt", "what is normal\n");
    const { stdin, feed, untilRequests, finished } = follow(shell, "-f", "normal.txt");
    stdin.write(`\x1b[31mfirst\x1b[0m line\n${QUIET}\n`);
    await untilRequests(1);
    stdin.write(`${say("[quiet]\n\nNothing new.")}\n`);
    await untilRequests(2);
    await feed(say("disk full [quiet]"));
    stdin.end(sees("first line"));
    expect(await finished).toMatchObject({ status: 0, stdout: "disk full\ntrue\n", stderr: "" });
    const requests = shell.sandbox.apiRequests();
    expect([requests.length, startCount(shell), isGone(lastClaude(shell).pid)]).toEqual([4, 1, true]);
    expect(JSON.stringify(requests[3].messages).match(/what is normal|reply with \[quiet\] alone/g)).toHaveLength(2);
    expect(transcripts(shell)).toEqual([]);
    expect(await history(shell)).toEqual(["%history"]);
  },
);

test("an input with no lines starts no claude, and Ctrl+C ends a wait", async () => {
  const shell = await openShell();
  expect(await shell.ask("--follow", "watch", { stdin: "\n" })).toMatchObject({ status: 0, stdout: "" });
  expect(startCount(shell)).toBe(0);
  const { feed, interrupt, finished, stdin } = follow(shell);
  await feed(say("one"));
  interrupt();
  expect(await finished).toMatchObject({ status: 130, stdout: "one\n", stderr: "" });
  expect([stdin.destroyed, isGone(lastClaude(shell).pid)]).toEqual([true, true]);
  expect((await shell.ask("--follow", "watch", { terminal: true })).status).toBe(2);
  expect((await shell.ask("--follow", { stdin: "line\n" })).status).toBe(2);
});

test("a failed batch or a dead claude costs no memory, and a hopeless failure stops it", async () => {
  const shell = await openShell();
  const { feed, finished, stdin } = follow(shell);
  await feed(`first line\n${say("one")}`);
  await feed("%status 400");
  await feed(sees("first line"));
  await killClaude(shell);
  await feed(sees("first line"));
  stdin.write("%status 401\n");
  expect(await finished).toMatchObject({
    status: 1,
    stdout: "one\ntrue\ntrue\n",
    stderr: expect.stringMatching(/^ask: skipped 1 line, since claude failed: .*400.*Log in[^\n]*\n$/s),
  });
});

test("it stops at its cost limit without waiting for more input", async () => {
  const shell = await openShell();
  const { feed, finished } = follow(shell, "--max-cost", "0.005", "--json");
  await feed(say("one"));
  await feed(`more\n${say("two")}`);
  const { status, stdout, stderr } = await finished;
  expect(jsonLines(stdout)).toMatchObject([
    { text: "one", lines: 1, skipped: 0 },
    { text: "two", lines: 2 },
  ]);
  expect([status, stderr]).toEqual([1, expect.stringContaining("limit of $0.005, having spent $0.006, after 3 lines")]);
});

test("a NUL in a stream that has begun is dropped", async () => {
  const { feed, stdin, finished } = follow(await openShell());
  await feed(say("one"));
  stdin.end(`\0\0${say("two")}`);
  expect(await finished).toMatchObject({ status: 0, stdout: "one\ntwo\n", stderr: expect.stringContaining("NUL") });
});

test("the default limit is a dollar", { tags: ["thorough"] }, async () => {
  const shell = await openShell();
  const { feed, finished, seen } = follow(shell, "-m", "opus");
  while (!seen.stderr) await feed(say("news"));
  expect((await finished).stderr).toContain("limit of $1.00, having spent $1.00");
});

test("a flood is skipped, both are told how much, and the context stays bounded", async () => {
  const shell = await openShell();
  const gate = gateIn(shell);
  const { stdin, feed, finished } = follow(shell);
  await feed(say("an early report"));
  stdin.write(`${gate.wait}\n`);
  await gate.reached();
  const line = `${QUIET}${" ".repeat(99 - QUIET.length)}\n`;
  stdin.end(line.repeat(10_000));
  await waitUntil(() => stdin.readableEnded);
  gate.open();
  const { status, stderr } = await finished;
  expect([status, stderr]).toEqual([0, "ask: skipped 7600 lines, since the input came faster than claude reads\n"]);
  expect(requestLog(shell)).toContain("7600 more were skipped");
  const [summing, last] = shell.sandbox
    .apiRequests()
    .slice(-2)
    .map(({ messages }) => JSON.stringify(messages));
  expect(summing).toContain("about to leave your context");
  expect(last).toMatch(/your_notes.*echo: The lines so far.*earlier_reports.*an early report/);
  expect([summing.length > 180_000, last.length < 70_000, startCount(shell)]).toEqual([true, true, 2]);
});
