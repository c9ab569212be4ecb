import { readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { concealed } from "../../src/ask/request-log.ts";
import { appendToLog, logTo, MOST_LOG_BYTES } from "../../src/system/log.ts";
import { isAlive } from "../../src/system/processes.ts";
import { waitUntil } from "../support/sandbox.mjs";
import { writeProgram } from "../support/scene.ts";
import { scratch } from "../support/scratch.mjs";
import { openShell } from "../support/shell.ts";

async function openLogged() {
  const shell = await openShell();
  onTestFinished(() => logTo(undefined));
  shell.variables.CC_SHELL_LOG = "~/cc.log";
  const status = async () => JSON.parse((await shell.ask("--json", "/status")).stdout);
  return { shell, status, log: () => readFileSync(shell.sandbox.path("home/cc.log"), "utf8") };
}

test("the log and /status say why claude started again, and the log has no question, answer or value", async () => {
  const { shell, status, log } = await openLogged();
  const reason = async () => {
    await shell.ask("my-question");
    return (await status()).last_restart?.reason;
  };
  expect(await reason()).toBeUndefined();
  Object.assign(shell.env, { MY_STAGE: "my-value" });
  await shell.ask("--model", "haiku", "my-question");
  expect(await reason()).toBeUndefined();
  shell.env.HTTP_PROXY = "my-proxy";
  expect(await reason()).toBe("the environment changed (HTTP_PROXY)");
  shell.write("~/.claude/CLAUDE.md", "Be brief.");
  expect(await reason()).toMatch(/instructions/);
  const { claude_pid: pid } = await status();
  process.kill(pid, "SIGKILL");
  await waitUntil(() => !isAlive(pid));
  expect(await reason()).toBe("it had exited, or been killed");
  shell.cwd = shell.sandbox.path("home");
  expect(await reason()).toBe("the directory changed");
  expect((await shell.ask("/status")).stdout).toMatch(/^Restarted +at \d\d:\d\d:\d\d, since the directory changed$/m);

  expect(log()).toMatch(/^(\d{4}-\d\d-\d\dT[\d:.]+Z \[\d+\] .+\n)+$/);
  for (const event of [
    /cc-shell \d+\.\d+\.\d+ on Node/,
    /claude \d+ starts: a conversation begins/,
    /changes in place: the model/,
    /changes in place: the variables MY_STAGE/,
    /claude \d+ starts: the environment changed \(HTTP_PROXY\)/,
    RegExp(`claude ${pid} was killed by SIGKILL`),
  ])
    expect(log()).toMatch(event);
  expect(log()).not.toMatch(RegExp(`my-|echo|haiku|${shell.sandbox.root}`));
  expect(statSync(shell.sandbox.path("home/cc.log")).mode & 0o777).toBe(0o600);
});

test("claude's stderr and a fallback are logged, without the values that it has printed", async () => {
  const { shell, log } = await openLogged();
  const claude = shell.sandbox.path("bin/claude");
  const refusal = `case "$*" in *--input-format*) printf "no --input-format for $MY_HOST" >&2; exit 1 ;; esac`;
  shell.variables.CLAUDE_BIN = shell.sandbox.path("bin/old-claude");
  writeProgram(shell, shell.variables.CLAUDE_BIN, `${refusal}\nexec ${claude} "$@"`);
  shell.env.MY_HOST = "my-host.example";
  expect(await shell.ask("hello")).toMatchObject({ status: 0 });
  expect(log()).toMatch(/stderr: no --input-format for \$MY_HOST\n[^]*fallback: this claude refuses streaming input/);
});

test("a question is taken out of another program's words, in each form that it may have there", () => {
  const text =
    'failed on why is "it" down, on why is \\"it\\" down, and on {"type":"user","message":"attached"}\npassword=abc123';
  expect(concealed(text, {}, ['-q\0why\0is\0"it"\0down'])).toMatch(
    /^failed on \[question\], on \[question\], and on \[message\]\npassword=(?!abc)/,
  );
});

test("a file that holds something else is left alone, which is said once, and the question is answered", async () => {
  const { shell, log } = await openLogged();
  shell.write("~/cc.log", "notes\n");
  expect(await shell.ask("one")).toMatchObject({
    status: 0,
    stderr: expect.stringMatching(/CC_SHELL_LOG: .*other than our log/),
  });
  expect([(await shell.ask("two")).stderr, log()]).toEqual(["", "notes\n"]);
});

test("at its limit the log loses its older half, at the end of a line", () => {
  const path = join(scratch(), "log");
  appendToLog(path, "an old event");
  const line = readFileSync(path, "utf8");
  writeFileSync(path, line.repeat(MOST_LOG_BYTES / line.length));
  appendToLog(path, "a new event, which\nno longer fits");
  const lines = readFileSync(path, "utf8").split(/(?<=\n)/);
  expect([lines[0], lines.length]).toEqual([line, Math.floor(MOST_LOG_BYTES / 2 / line.length) + 1]);
  expect(lines.at(-1)).toMatch(/\] a new event, which no longer fits\n$/);
});
