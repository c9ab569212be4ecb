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
  const { seen, finished } = shell.start({ stdin });
  await waitUntil(() => seen.stderr);
  stdin.write("early\n");
  expect(requestLog(shell)).toBe("");
  stdin.end("late\n");
  expect(await finished).toMatchObject({
    stdout: "echo: early\nlate\n",
    stderr: expect.stringMatching(/^.*stdin.*-n.*\n$/),
  });
});

test.each([false, true])(
  "a pipe that has given data and stays open gets one plain line (terminal: %s)",
  async (isTerminal) => {
    const shell = await openShell();
    setTimers({ stdinOpen: 20 });
    const stdin = new PassThrough();
    stdin.write("early\n");
    const { seen, finished } = shell.start("--json", "why", { stdin, terminal: isTerminal && { color: false } });
    await waitUntil(() => seen.stderr);
    const line = "ask: waiting for stdin to end; --follow asks about lines as they arrive\n";
    expect(seen.stderr).toBe(line);
    stdin.end("late\n");
    const { stdout, stderr } = await finished;
    expect(stdout).toContain("early\\nlate");
    expect(stderr.split("waiting for stdin")).toHaveLength(2);
  },
);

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
    stderr: expect.stringMatching(/^.*not valid UTF-8.*iconv -f.*\n$/),
  });
  expect(await shell.ask("-q", { stdin: Buffer.from("thé", "latin1") })).toMatchObject({
    status: 0,
    stdout: "echo: th\ufffd\n",
    stderr: "",
  });
});

test("binary input is refused with its cause, and nothing is sent", async () => {
  const shell = await openShell();
  const inputs = { NUL: "a\0b", binary: gzipSync("text\n") };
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
  ["little", Buffer.from("\ufeffодин\r\n日本語\r\n", "utf16le")],
  ["big", Buffer.from("\ufeffодин\r\n日本語\r\n", "utf16le").swap16()],
])("%s-endian UTF-16 with a BOM is read wherever it comes in", async (_, bytes) => {
  const shell = await openShell();
  shell.write("file", bytes);
  const byteByByte = () => ({ stdin: Readable.from([...bytes].map((byte) => Buffer.from([byte]))) });
  for (const words of [
    ["what", byteByByte()],
    ["-f", "file", "what"],
    ["--follow", "what", byteByByte()],
  ])
    expect(await shell.ask("--once", ...words)).toMatchObject({
      stdout: expect.stringMatching(/>\nодин\r?\n日本語/),
      stderr: "",
    });
  expect(await shell.answer("--each", "-j", "1", "{}", byteByByte())).toBe("echo: один\necho: 日本語");
  shell.write("schema", Buffer.from('\ufeff{"type":"object"}', "utf16le"));
  expect(await shell.answer("--schema", "schema", "%json {}")).toBe("{}");
});

test("UTF-16 without a BOM is refused wherever it comes in, with the iconv to run", async () => {
  const shell = await openShell();
  for (const text of ["one\r\ntwo\r\n", "один\nдва\n", "日本語\n文章\n"]) {
    const stdin = Buffer.from(text, "utf16le");
    shell.write("file", stdin);
    for (const options of [[], ["--each"], ["--follow"], ["--schema", "file"], ["-f", "file"]])
      expect(await shell.ask(...options, "what", { stdin })).toMatchObject({
        status: 2,
        stderr: expect.stringContaining("iconv -f UTF-16LE -t"),
      });
  }
  expect(requestLog(shell)).toBe("");
});

test("a piped log loses its colours and redraws, and a file does not", async () => {
  const shell = await openShell();
  const log = "\x1b[31mFAIL\x1b[0m\n10%\r100%\n";
  shell.write("log", log);
  const stdin = Readable.from([log.slice(0, 3), log.slice(3, 16), log.slice(16)].map((part) => Buffer.from(part)));
  expect(await shell.answer("-f", "log", "why", { stdin })).toBe(
    `echo: <file name="log">\n${log}</file>\n<stdin>\nFAIL\n100%\n</stdin>\nwhy`,
  );
});

test("NUL bytes that a crash has left far down in a log are dropped, with a warning", async () => {
  const shell = await openShell();
  expect(await shell.ask("why", { stdin: `${"line\n".repeat(2000)}\0\0\0rebooted\n` })).toMatchObject({
    stdout: expect.stringContaining("line\nrebooted\n"),
    stderr: "ask: stdin has NUL bytes, which were left out\n",
  });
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
