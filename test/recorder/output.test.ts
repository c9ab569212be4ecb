// @module-tag thorough
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { REPO } from "../support/sandbox.mjs";
import { loadLine, writeRc } from "../support/tab.mjs";
import { ANY_SHELL, lastOutput, openRecorded, SHELLS } from "./tabs.ts";

/** Straight from the recorder, past every guard of the helper. */
const ASK_RECORDER = `#!/usr/bin/env node
const socket = require("net").connect(process.env.CC_SHELL_RECORDER + "/socket");
socket.write(JSON.stringify({ shellPid: process.ppid, number: Number(process.argv[2]) }) + "\\n");
socket.on("data", (json) => console.log(JSON.parse(json).unavailable ?? atob(JSON.parse(json).head)));`;

test.each(SHELLS)("in %s, a command's output is exact, whatever it looks like", async (shell) => {
  const { tab, write, sandbox } = await openRecorded(shell);
  write("noisy", `printf '\\033[31mred\\033[0m\\n10%%\\r99%%\\n[0]> ~/noisy\\n%0100d\\n100%%' 7; exit 3`);
  await tab.run("echo earlier");
  await tab.run("sh ~/noisy");
  const expected = `red\n99%\n[0]> ~/noisy\n${"7".padStart(100, "0")}\n100%`;
  expect(await lastOutput(tab)).toBe(expected);
  await tab.run("clear");
  await tab.run(`ask --last=3 '%say "ok"'`);
  expect(JSON.stringify(sandbox.apiRequests().at(-1))).toContain(
    JSON.stringify(`Its output:\n${expected}`).slice(1, -1),
  );
  expect(tab.written()).not.toContain("7733");
});

test.each(SHELLS)("in %s, a private line's output is not kept, nor that of a job which it left", async (shell) => {
  const { tab, write, dialect } = await openRecorded(shell);
  write("kept", ASK_RECORDER);
  write("job", "until [ -e go ]; do sleep 0.02; done; echo sesame; rm go");
  write("go", "touch go; while [ -e go ]; do sleep 0.02; done; echo public");
  await tab.run("echo public");
  await tab.run(" echo sesame");
  expect(await tab.run("~/kept 1")).toMatch(/^public/);
  expect(await tab.run("~/kept 2")).toBe("the recorder has not kept it");
  await tab.run(dialect === "bash" ? " (sh ~/job &)" : " sh ~/job &");
  await tab.run("sh ~/go");
  expect(await tab.run("~/kept 6")).toMatch(/^a job that a private line started/);
});

test.each(["zsh", "bash"])(
  "in %s, a line with a syntax error has its message, and a line before ask its output",
  async (shell) => {
    const { tab } = await openRecorded(shell);
    await tab.run("echo )");
    expect(await lastOutput(tab)).toMatch(/^[^\n]*(parse|syntax) error[^\n]*$/);
    expect(await tab.run("expr 2 - 2 || ask /last")).toMatch(/Its output:\n0\n</);
  },
);

test("zsh's hooks and its sign for an unfinished line stay out", async () => {
  const { tab } = await openRecorded(
    "zsh",
    "PROMPT_EOL_MARK='%F{red}<< %f'",
    "precmd() { echo header }",
    "preexec() { echo go }",
  );
  await tab.run("printf 'a <<'");
  expect(await lastOutput(tab)).toBe("a <<");
});

test("bash 3.2, which has no hook before a command, is recorded too", async () => {
  const { tab } = await openRecorded("bash", `source ${join(REPO, "test/support/as-bash-3.2.bash")}`);
  await tab.run("seq 2");
  expect(await lastOutput(tab)).toBe("1\n2");
});

test("in bash without our keys, a private line that looks like a repeat lends it no output", async () => {
  const { open, writeRc } = await openRecorded("bash");
  writeRc("HISTCONTROL=ignoreboth CC_SHELL_RECORD=auto", 'eval "$(cc-shell init bash --no-keys)"');
  const tab = open();
  await tab.run("echo public same");
  await tab.run(" echo sesame same");
  expect(await lastOutput(tab)).not.toContain("sesame");
});

test.each(ANY_SHELL)("in %s, output cannot forge a mark, though it has all the variables", async (shell) => {
  const { tab, write } = await openRecorded(shell);
  write(
    "forge",
    `echo first; for key in $(env | tr -c 'a-f0-9' '\\n' | grep ....) ''; do printf '\\033]7733;%s;start;%s;x\\a' "$key" $PPID; done; printf '\\033]133;C\\a'; echo last`,
  );
  await tab.run('sh ~/forge; printf "$PS0" >/dev/tty');
  expect(await lastOutput(tab)).toMatch(/^first\nlast/);
});

test.each(ANY_SHELL)("in %s, nothing of a pager is kept, and nothing is on disk", async (shell) => {
  const { tab, write, sandbox } = await openRecorded(shell);
  write("paged", "sesame\n".repeat(100));
  await tab.enter("echo before; less ~/paged; echo after");
  await tab.shows(/sesame\n.*paged$/);
  tab.press("q");
  await tab.prompt();
  expect(await lastOutput(tab)).toBe("before\nafter");
  const directory = await tab.run("printenv CC_SHELL_RECORDER");
  expect((await sandbox.run("ls", [directory])).stdout).toBe("key\nsocket\n");
  expect(readFileSync(join(directory, "key"), "utf8")).toMatch(/^\/dev\/\S+\n\w{32}\n$/);
});

test("a nested shell has its own commands, and the line that started it has none of them", async () => {
  const { tab, sandbox } = await openRecorded("zsh");
  writeRc(sandbox, "bash", loadLine("bash"));
  await tab.run("bash");
  await tab.run("echo inner");
  expect(await lastOutput(tab)).toBe("inner");
  await tab.run(" echo sesame");
  await tab.run("exit");
  expect(await lastOutput(tab)).toMatch(/the recorder has not kept it/);
  await tab.run("exec zsh");
  await tab.run("echo again");
  expect(await lastOutput(tab)).toBe("again");
});

test("a private line in a shell that sends no marks, as behind ssh, keeps all of that shell's output out", async () => {
  const { tab } = await openRecorded("fish");
  await tab.run("PS1='[0]> ' sh");
  await tab.run(" echo sesame");
  await tab.run("exit");
  expect(await lastOutput(tab)).toMatch(/the recorder has not kept it/);
});
