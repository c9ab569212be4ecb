import { PassThrough } from "node:stream";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { waitUntil } from "../support/sandbox.mjs";
import { history, lines, requestLog } from "../support/scene.ts";
import { openShell, sees, setTimers } from "../support/shell.ts";

test("stdin comes before the question", { tags: ["real-full"] }, async () => {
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
