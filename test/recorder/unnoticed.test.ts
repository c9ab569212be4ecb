// @module-tag thorough
// The user must not be able to tell. Most of these have been reported of other programs that record a shell.
import { mkdirSync, readlinkSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { isAlive } from "../../src/system/processes.ts";
import { waitUntil } from "../support/sandbox.mjs";
import { earlyLine, loadLine, programOf, recordLine, writeRc } from "../support/tab.mjs";
import { ANY_SHELL, openDesk, openRecorded, parentOf, SHELLS } from "./tabs.ts";

const RECORDER = /^cc-shell-record/;
const ps = async ({ sandbox }, column, pid) => (await sandbox.run("ps", ["-o", `${column}=`, "-p", pid])).stdout.trim();

test.each(SHELLS)("%s starts as it would have: login, name, variables, umask, limits and modes", async (shell) => {
  const desk = await openDesk(shell);
  const { dialect } = desk;
  desk.write(
    "facts",
    `umask; ulimit -n; stty -g; ls /dev/fd/; ps -o args= -p $PPID; env | grep -av '^CC_SHELL_[RS]\\|^CC_PID' | sort | od -c | cksum`,
  );
  desk.write(".bash_profile", `PATH=${desk.sandbox.env.PATH}; source ~/.bashrc`);
  const start = `umask 027; ulimit -Sn 321; stty erase ^H -ixon; export SHELL=/bin/other NODE_OPTIONS=--no-warnings ODD=$'a\\n\\xff b=c'; exec -a -${dialect} ${programOf(shell)}`;
  const facts = async (mode) => {
    desk.writeRc('export PATH="$PATH:/once"', "echo banner", recordLine(dialect, mode), loadLine(dialect));
    const tab = desk.open(["bash", "-c", start]);
    await tab.run("sh ~/facts");
    return [tab.text(), await parentOf(tab)];
  };
  const [[plain, parent], [recorded, recorder]] = [await facts("off"), await facts("auto")];
  expect([parent, recorder]).toEqual([expect.not.stringMatching(RECORDER), expect.stringMatching(RECORDER)]);
  expect(plain).toMatch(RegExp(`^banner\n[^]*\n0027\n321\n[^]*\n-${dialect}\n`));
  expect(recorded).toBe(plain);
});

test.each([
  ["zsh", [], (home) => ({ ZDOTDIR: home }), ".zshenv", "unset ZDOTDIR; precmd() { printf '\\e]133;A\\a' }"],
  [
    "bash",
    ["--init-file", "../home/its file"],
    () => ({}),
    "its file",
    `source ~/.bashrc; PS1='\\[\\e]133;A\\a\\]'$PS1`,
  ],
  [
    "fish",
    ["--init-command", "source ~/init"],
    () => ({}),
    "init",
    "function f -e fish_prompt; printf '\\e]133;A\\a'; end",
  ],
])("the terminal's own integration reaches %s", async (shell, args, env, file, code) => {
  const desk = await openDesk(shell);
  const home = desk.sandbox.path("home", shell === "zsh" ? "injected" : "");
  mkdirSync(home, { recursive: true });
  desk.writeRc(recordLine(shell), earlyLine(shell), loadLine(shell));
  desk.write(shell === "zsh" ? `injected/${file}` : file, `${shell === "zsh" ? "unsetopt global_rcs; " : ""}${code}`);
  const tab = desk.open([shell, ...args], env(home));
  expect(await parentOf(tab)).toMatch(RECORDER);
  expect(tab.written()).toMatch(/cc-shell-record[^]*\x1b\]133;A\x07/);
});

test.skipIf(process.platform !== "linux").each(SHELLS)(
  "the terminal sees %s alone in the foreground, and in the directory for a new tab",
  async (shell) => {
    const desk = await openRecorded(shell);
    const { tab, sandbox } = desk;
    const pid = String(tab.pty.pid);
    const isIn = (name) => waitUntil(() => readlinkSync(`/proc/${pid}/cwd`) === sandbox.path("work", name));
    for (const name of ["a; é", "b"]) mkdirSync(sandbox.path("work", name));
    await tab.run("cd a*");
    await isIn("a; é");
    expect([await ps(desk, "tpgid", pid), await ps(desk, "comm", pid)]).toEqual([pid, desk.dialect]);
    await tab.enter("cd ../b; cat");
    await isIn("b");
  },
);

test.each(ANY_SHELL)("%s has the size in cells and pixels, from the start and after a resize", async (shell) => {
  const desk = await openDesk(shell);
  desk.writeRc(recordLine(desk.dialect), loadLine(desk.dialect));
  desk.write(
    "size",
    `ioctl(STDIN, $^O eq "linux" ? 0x5413 : 0x40087468, $s = "x" x 8); print join(" ", unpack("S4", $s)), "\\n"`,
  );
  const tab = desk.open();
  tab.resize(90, 30, { width: 900, height: 600 });
  expect(await tab.run("perl ~/size")).toBe("30 90 900 600");
  tab.resize(70, 20, { width: 700, height: 400 });
  await waitUntil(async () => (await tab.run("perl ~/size")) === "20 70 700 400");
});

test.each(SHELLS)("%s ends with its status and its last words, and leaves once", async (shell) => {
  const desk = await openDesk(shell);
  desk.writeRc(recordLine(desk.dialect), earlyLine(desk.dialect), "echo started >>~/log", loadLine(desk.dialect));
  desk.write(".bash_profile", `PATH=${desk.sandbox.env.PATH}; source ~/.bashrc`);
  for (const file of [".zlogout", ".bash_logout"]) desk.write(file, "echo left >>~/log");
  const tab = desk.open([shell, "-l"]);
  await tab.enter("seq 3000; exit 7");
  expect(await tab.exited).toMatchObject({ exitCode: 7 });
  expect(tab.written()).toContain("\r\n2999\r\n3000\r\n");
  expect(desk.read("log")).toBe(desk.dialect === "fish" ? "started\n" : "started\nleft\n");
});

test.each(SHELLS)("%s has job control, and a hang-up ends it and its jobs, with its history whole", async (shell) => {
  const desk = await openDesk(shell);
  const history = {
    zsh: "HISTFILE=~/history SAVEHIST=99; unsetopt append_history",
    bash: "HISTFILE=~/history",
    fish: "",
  };
  desk.writeRc(history[desk.dialect], recordLine(desk.dialect), loadLine(desk.dialect));
  desk.write("job", `echo "job $$"; while read -r line; do echo "got $line"; done`);
  const tab = desk.open();
  await tab.enter("sh ~/job");
  const [, pid] = await tab.shows(/job (\d+)/);
  tab.press("\x1a");
  await tab.prompt();
  await tab.enter("fg");
  await waitUntil(async () => !(await ps(desk, "state", pid)).startsWith("T"));
  tab.press("it\r");
  await tab.shows(/got it/);
  await tab.close();
  await waitUntil(() => !isAlive(Number(pid)) && desk.sandbox.processes().length === 0);
  if (desk.dialect !== "fish") expect(desk.read("history")).toContain("sh ~/job\n");
});

test.each(SHELLS)("keys that are typed during the start of %s run once, and show as often as ever", async (shell) => {
  const desk = await openDesk(shell);
  const screen = async (mode) => {
    desk.writeRc(
      "sh -c 'until [ -e typed ]; do sleep 0.02; done'",
      recordLine(desk.dialect, mode),
      loadLine(desk.dialect),
    );
    await desk.sandbox.run("rm", ["-f", "typed"]);
    const tab = desk.open();
    tab.press("expr 6 + 36\r");
    await tab.shows(/expr 6/);
    await desk.sandbox.run("touch", ["typed"]);
    await tab.shows(/42\n\[0\]>$/);
    return tab.text();
  };
  expect(await screen("auto")).toBe(await screen("off"));
});

test.each(ANY_SHELL)(
  "in %s, every byte passes both ways: a long paste, a password, Ctrl+C and a bare line feed",
  async (shell) => {
    const { tab, write, read } = await openRecorded(shell);
    const paste = `${Array.from({ length: 256 }, (_, code) => String.fromCharCode(code)).join("")}`.repeat(800);
    write("raw", `stty raw -echo; printf 'a\\nb\\r\\n'; head -c ${Buffer.byteLength(paste)} >~/pasted; stty sane`);
    await tab.enter("sh ~/raw");
    await waitUntil(() => tab.written().includes("a\nb\r\n"));
    tab.press(paste);
    await tab.prompt();
    expect(read("pasted") === paste).toBe(true);

    // As sudo asks.
    write(
      "ask",
      `stty -echo </dev/tty; printf 'password: ' >/dev/tty; read -r word </dev/tty; stty echo; echo "\${#word} letters"; exec cat`,
    );
    await tab.enter("sh ~/ask");
    await tab.shows(/password:$/);
    tab.press("sesame\r");
    await tab.shows(/password: 6 letters$/);
    tab.press("\x03");
    expect(await tab.prompt()).toBe(130);
  },
);

test("a shell on the same terminal starts no second recorder, and one on a new terminal starts its own", async () => {
  const desk = await openRecorded("bash");
  const { tab, sandbox } = desk;
  writeRc(sandbox, "zsh", recordLine("zsh", "always"), loadLine("zsh"));
  const terminal = await tab.run("tty");
  const CC_SHELL_RECORDER = await tab.run("printenv CC_SHELL_RECORDER");
  for (const line of [programOf("zsh"), "env -u CC_SHELL_RECORDER bash"]) {
    await tab.run(line);
    expect(await tab.run("tty")).toBe(terminal);
  }
  const other = desk.open(["bash"], { CC_SHELL_RECORDER });
  expect(await other.run("printenv CC_SHELL_RECORDER")).toMatch(/cc-shell-record/);
  expect(other.text()).not.toContain(CC_SHELL_RECORDER);
});

test.each([
  ["auto", true],
  ["always", false],
])("under %s, tmux has the shell's own terminal: %s", async (mode, isOwn) => {
  const desk = await openDesk("bash");
  desk.writeRc(recordLine("bash", mode), loadLine("bash"));
  symlinkSync(process.env.TEST_TMUX || programOf("tmux"), desk.sandbox.path("bin/tmux"));
  desk.write("tmux.conf", "set -g status off\nset -g destroy-unattached on\n");
  const tab = desk.open(["tmux", "-S", "socket", "-f", "../home/tmux.conf", "new-session", "env", "bash"]);
  const [own, pane] = (await tab.run("tty; tmux display -p '#{pane_tty}' | cat")).split("\n");
  expect(own === pane).toBe(isOwn);
  expect((await desk.sandbox.run("tmux", ["-S", "socket", "display", "-p", "#{pane_current_command}"])).stdout).toBe(
    "bash\n",
  );
});

test("suspend returns to the shell above, and fg to the recorded one", async () => {
  const desk = await openDesk("bash");
  desk.writeRc(recordLine("bash"), loadLine("bash"));
  const tab = desk.open(["bash", "--norc"], { PS1: "[$?]> " });
  await tab.run("bash");
  expect(await tab.run("suspend")).toMatch(/Stopped +bash/);
  expect(await parentOf(tab)).not.toMatch(RECORDER);
  await tab.run("fg");
  expect(await parentOf(tab)).toMatch(RECORDER);
});
