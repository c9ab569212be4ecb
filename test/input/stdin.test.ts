import { PassThrough, Readable } from "node:stream";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { waitUntil } from "../support/sandbox.mjs";
import { history, lines, requestLog } from "../support/scene.ts";
import { openShell, sees, setTimers } from "../support/shell.ts";

test("stdin comes before the question", { tags: ["real"] }, async () => {
  const shell = await openShell();
  expect(await shell.ask("review", { stdin: "from a pipe\n" })).toMatchObject({
    stdout: expect.stringMatching(/from a pipe.*review\n$/s),
    stderr: "",
  });
});

test("slow input is waited for, and stderr says so and mentions -n", async () => {
  const shell = await openShell();
  setTimers({ stdinSilence: 20 });
  const stdin = new PassThrough();
  stdin.write("early\n");
  const { seen, finished } = shell.start({ stdin });
  await waitUntil(() => seen.stderr);
  expect(requestLog(shell)).toBe("");
  stdin.end("late\n");
  expect(await finished).toMatchObject({
    stdout: "echo: early\nlate\n",
    stderr: expect.stringMatching(/^.*stdin.*-n.*\n$/),
  });
});

test("piped text is never a slash command or a mention", { tags: ["real"] }, async () => {
  const shell = await openShell();
  const key = shell.write("key", "the-secret\n");
  await shell.answer("one");
  for (const text of ["/clear", "/help", `see @${key}`]) {
    expect((await shell.answer({ stdin: lines(text) })).trimEnd()).toBe(`echo: ${text}`);
    await shell.answer("explain", { stdin: lines(text) });
  }
  expect(await shell.answer(sees("the-secret"))).toBe("false");
  expect((await history(shell))[0]).toBe("one");
});

test("stray bytes are replaced with a warning, which -q leaves out", async () => {
  const shell = await openShell();
  expect(await shell.ask({ stdin: Buffer.from("café au lait", "latin1") })).toMatchObject({
    stdout: "echo: caf\ufffd au lait\n",
    stderr: expect.stringMatching(/^.*UTF-8.*\n$/),
  });
  expect(await shell.ask("-q", { stdin: Buffer.from("thé", "latin1") })).toMatchObject({
    status: 0,
    stdout: "echo: th\ufffd\n",
    stderr: "",
  });
});

test("binary input is refused with its cause, and nothing is sent", async () => {
  const shell = await openShell();
  const inputs = { NUL: "a\0b", "UTF-16": Buffer.from("\ufeffa", "utf16le"), binary: gzipSync("text\n") };
  for (const [cause, stdin] of Object.entries(inputs))
    expect(await shell.ask("what", { stdin })).toMatchObject({
      status: 2,
      stdout: "",
      stderr: expect.stringContaining(cause),
    });
  expect(requestLog(shell)).toBe("");
});

test("on a terminal nothing is written while stdin is open, and giving up says what was awaited", async () => {
  const shell = await openShell();
  setTimers({ stdinSilence: 1 });
  shell.write("latin1.txt", Buffer.from("café", "latin1"));
  const terminal = { color: false };
  const stdin = (): PassThrough => new PassThrough();
  // Long enough for a status line to have been drawn.
  expect(await shell.ask("--timeout", "0.4", "-f", "latin1.txt", "why", { stdin: stdin(), terminal })).toMatchObject({
    status: 124,
    stderr: expect.stringMatching(/^ask: was still waiting for stdin to end; -n leaves it unread\n[^\r\n]*\n$/),
  });
  expect((await shell.ask("--timeout", "0.4", "-f", "/dev/fd/63", "why", { stdin: stdin(), terminal })).stderr).toMatch(
    /^ask: was still waiting for \/dev\/fd\/63 to end\n/,
  );
});

test("--each draws its progress only once stdin has ended", async () => {
  const shell = await openShell();
  const stdin = new PassThrough();
  stdin.write("%words 4 100\n%hang\n");
  const { seen, finished, interrupt } = shell.start("--each", "{}", { stdin, terminal: true });
  await waitUntil(() => seen.stdout);
  expect(seen.stderr).toBe("");
  stdin.end();
  await waitUntil(() => seen.stderr.includes("1/2 done"));
  interrupt();
  await finished;
});

test("--each warns once of stray bytes, and not of a character that two chunks share", async () => {
  const shell = await openShell();
  const each = (stdin) => shell.ask("--each", "-j", "1", "{}", { stdin });
  expect(await each(Buffer.from("café\nthé\n", "latin1"))).toMatchObject({
    stdout: lines("echo: caf\ufffd", "echo: th\ufffd"),
    stderr: expect.stringMatching(/^.*stdin is not valid UTF-8.*\n$/),
  });
  const halves = [Buffer.from([0xc3]), Buffer.from([0xa9, 0x0a])];
  expect(await each(Readable.from(halves))).toMatchObject({ stdout: "echo: é\n", stderr: "" });
});

test("--schema warns of stray bytes in its file", async () => {
  const shell = await openShell();
  shell.write("schema.json", Buffer.from('{"type":"object","title":"café"}', "latin1"));
  expect((await shell.ask("--schema", "schema.json", "%json {}")).stderr).toContain("schema.json is not valid UTF-8");
});

test.each([
  ["UTF-16", Buffer.from("\ufeffone\ntwo\n", "utf16le")],
  ["UTF-16LE", Buffer.from("one\r\ntwo\r\n", "utf16le")],
  ["UTF-16LE", Buffer.from("один\nдва\n", "utf16le")],
  ["UTF-16LE", Buffer.from("日本語\n文章\n", "utf16le")],
  ["UTF-16LE", Buffer.from("first\0second\0", "utf16le")],
  ["UTF-16BE", Buffer.from("one\ntwo\n", "utf16le").swap16()],
])("%s is named wherever it comes in (%#)", async (encoding, stdin) => {
  const shell = await openShell();
  shell.write("file", stdin);
  for (const options of [[], ["--each"], ["--each", "-0"], ["--schema", "file"], ["-f", "file"]])
    expect(await shell.ask(...options, "what", { stdin })).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(`iconv -f ${encoding} -t`),
    });
  expect(requestLog(shell)).toBe("");
});

test("-0 takes items of one letter, but not a binary file", async () => {
  const shell = await openShell();
  expect(await shell.answer("--each", "-0", "-j", "1", "{}", { stdin: "a\0b\0" })).toBe("echo: a\necho: b");
  const stdin = gzipSync(Array.from({ length: 500 }, (_, index) => index ** 3).join());
  expect(await shell.ask("--each", "-0", "{}", { stdin })).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringContaining("binary"),
  });
});
