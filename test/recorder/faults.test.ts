// @module-tag thorough
import { cpSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { isAlive } from "../../src/system/processes.ts";
import { REPO, waitUntil } from "../support/sandbox.mjs";
import { loadLine, recordLine } from "../support/tab.mjs";
import { lastOutput, openDesk, openRecorded, parentOf, SHELLS } from "./tabs.ts";

const reason = (tab) => tab.run("printenv CC_SHELL_UNRECORDED");

test("without its optional dependencies, the shell is plain, ask works, and doctor says why", async () => {
  const { sandbox, writeRc, open } = await openDesk("zsh");
  const copy = sandbox.path("home/package");
  for (const name of ["bin", "dist", "shell", "package.json"])
    cpSync(join(REPO, name), join(copy, name), { recursive: true });
  writeRc(`PATH=${copy}/bin:$PATH`, recordLine("zsh"), loadLine("zsh"));
  const tab = open();
  await tab.prompt();
  expect(tab.text()).toBe("[0]>");
  expect(await tab.run("ask hello | cat")).toMatch(/echo: hello/);
  expect(await tab.run("cc-shell doctor")).toMatch(/^warn terminal .*there is no recorder: node-pty is not installed/m);
});

test.each(SHELLS)(
  "when the recorder is killed, %s goes on in the same directory, on a terminal that works",
  async (shell) => {
    const { tab, sandbox } = await openRecorded(shell);
    mkdirSync(sandbox.path("work/here"));
    await tab.run("cd here");
    const pid = Number(await tab.run("sh -c 'ps -o ppid= -p $PPID'"));
    expect(await parentOf(tab)).toMatch(/^cc-shell-record/);
    process.kill(pid, "SIGTERM");
    await tab.run("echo alive");
    expect(await lastOutput(tab)).toBe("alive");
    process.kill(pid, "SIGKILL");
    await tab.shows(/cc-shell: the recorder ended with status 137[^]*\]>$/);
    expect(await tab.run("pwd; type ask | grep -c ^ask")).toMatch(RegExp(`^${sandbox.path("work/here")}\n[1-9]`));
    expect(await tab.run("stty -a | grep -o -- '-*opost'")).toMatch(/^opost/);
  },
);

test.each(SHELLS)(
  "%s that is already in use is not started again, and neither is one that runs a command",
  async (shell) => {
    const { dialect, writeRc, open, write } = await openDesk(shell);
    writeRc();
    write("later", `${recordLine(dialect)}\n${loadLine(dialect)}`);
    const tab = open();
    await tab.run("source ~/later");
    expect(await reason(tab)).toMatch(/open a new tab/);

    writeRc("echo once >>log", "source ~/later");
    const probe = open([shell, "-i", "-c", "cat log; exit 4"]);
    expect(await probe.exited).toMatchObject({ exitCode: 4 });
    expect(probe.written().match(/once/g)).toHaveLength(1);
  },
);

test("a wrong setting gets an error, and a shell that fails its second start gets the plain one", async () => {
  const { writeRc, open } = await openDesk("bash");
  writeRc(recordLine("bash", "yes"), loadLine("bash"));
  await open().shows(/^cc-shell: CC_SHELL_RECORD must be "auto", "always" or "off", not "yes"\n\[0\]>$/);

  writeRc("mkdir lock 2>/dev/null || { echo locked; exit 5; }", recordLine("bash"), loadLine("bash"));
  const tab = open();
  expect(await reason(tab)).toMatch(/status 5 as it was started again/);
});

test("what the rc file asks before our line is shown the second time too", async () => {
  const { writeRc, open } = await openDesk("bash");
  writeRc("read -rp 'passphrase? '", recordLine("bash"), loadLine("bash"));
  const tab = open();
  await tab.shows(/^passphrase\?$/);
  tab.press("a\r");
  await tab.shows(/a\npassphrase\?$/);
  tab.press("b\r");
  expect(await parentOf(tab)).toMatch(/^cc-shell-record/);
});

test.each(["<(echo source ~/.bashrc)", "~/once"])(
  "bash with the rc file %s, which can be read once, keeps what that set",
  async (file) => {
    const { writeRc, write, open } = await openDesk("bash");
    writeRc(recordLine("bash"), loadLine("bash"));
    write("once", "rm ~/once; source ~/.bashrc");
    expect(await reason(open(["bash", "-c", `exec bash --rcfile ${file}`]))).toMatch(/can be read only once/);
  },
);

test("at a hang-up the recorder ends, though its shell ignores that", async () => {
  const { tab, write, sandbox } = await openRecorded("bash");
  write("deaf", `trap '' HUP; echo "deaf below $PPID"; until [ -e over ]; do sleep 0.05; done`);
  await tab.enter("exec sh ~/deaf");
  const [, recorder] = await tab.shows(/deaf below (\d+)/);
  await tab.close();
  await waitUntil(() => !isAlive(Number(recorder)));
  await sandbox.run("touch", ["over"]);
});
