import { expect, test } from "vitest";
import { history, lines } from "../../support/scene.ts";
import { openShell, sees } from "../../support/shell.ts";

test("the first word that is not an option ends the options", async () => {
  const shell = await openShell();
  expect(await shell.answer("what", "does", "ls", "-la", "do")).toBe("echo: what does ls -la do");
  expect(await shell.answer("-qn", "explain", "--help", "--", "-n")).toBe("echo: explain --help -- -n");
  expect(await shell.answer("--", "-n", "--help")).toBe("echo: -n --help");
  expect(await shell.answer("-", "x")).toBe("echo: - x");
});

test("@path mentions a file, but not after --", { tags: ["real"] }, async () => {
  const shell = await openShell();
  shell.write("key", "the-secret\n");
  expect(await shell.answer("--", "see", "@key", sees("the-secret"))).toBe("false");
  expect(await shell.answer("see", "@key", sees("the-secret"))).toBe("true");
});

test("after -- a slash command is only text, and a leading path is a question", { tags: ["real"] }, async () => {
  const shell = await openShell();
  await shell.answer("one");
  expect(await shell.answer("--", "/clear")).toContain("echo: /clear");
  for (const question of ["/etc/hosts is what", "/tmp is full"])
    expect(await shell.answer(...question.split(" "))).toContain(`echo: ${question}`);
  expect((await history(shell))[0]).toBe("one");
});

test("--help, -h and /help print the same help and start no claude", async () => {
  const shell = await openShell();
  const stdout = lines(await shell.answer("--help"));
  expect(stdout).toMatch(/^Usage: ask .*--no-stdin.*--stream/s);
  for (const word of ["--help", "-h", "/help"])
    expect(await shell.ask(word)).toMatchObject({ status: 0, stdout, stderr: "" });
  expect(shell.sandbox.claudeStarts()).toEqual([]);
});

test("a character that is split across reads arrives whole", async () => {
  const shell = await openShell();
  expect(await shell.answer('%split %say "日本"')).toBe("日本");
  expect(await shell.answer("--stream", '%split %chunks ["é","🙂"]')).toBe("é🙂");
});

test("an option at the very end is sent as text, and stderr says so", async () => {
  const shell = await openShell();
  expect(await shell.ask("fix it --plan")).toMatchObject({
    stdout: "echo: fix it --plan\n",
    stderr: "ask: --plan was taken as text, since options come before the question\n",
  });
});
