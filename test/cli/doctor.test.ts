import { renameSync } from "node:fs";
import { expect, test } from "vitest";
import { requestLog, writeProgram } from "../support/scene.ts";
import { openShell } from "../support/shell.ts";

const doctor = ({ sandbox }, env = {}) => sandbox.run("cc-shell", ["doctor"], { env });
const failing = (pattern) => ({ status: 1, stdout: expect.stringMatching(pattern) });

test("doctor passes a working set-up without sending a question", { tags: ["real"] }, async () => {
  const shell = await openShell();
  const { status, stdout } = await shell.sandbox.runScript("cc-shell doctor");
  expect(status).toBe(0);
  const verdicts = stdout
    .trimEnd()
    .split("\n")
    .map((line) => line.split(/ +/, 2).join(" "));
  expect(verdicts.sort()).toEqual([
    "ok claude",
    "ok config",
    "ok keys",
    "ok login",
    "ok node",
    "ok shell",
    "ok storage",
    "warn terminal",
  ]);
  expect(requestLog(shell)).toBe("");
});

test("doctor fails without a login, and names the fix", { tags: ["real"] }, async () => {
  const shell = await openShell();
  expect(await doctor(shell, { ANTHROPIC_API_KEY: "" })).toMatchObject(failing(/^FAIL +login .*claude auth login/m));
});

test("doctor fails without claude, and names the fix", async () => {
  const shell = await openShell();
  expect(await doctor(shell, { CLAUDE_BIN: "/nowhere/claude" })).toMatchObject(
    failing(/^FAIL +claude .*\/nowhere\/claude.*[iI]nstall/m),
  );
});

test("doctor fails on a broken config, and still checks the rest", async () => {
  const shell = await openShell();
  shell.write("~/.config/cc-shell/config.toml", 'engine = "hot"\n');
  const result = await doctor(shell);
  expect(result).toMatchObject(failing(/^FAIL +config .*config\.toml.*engine.*"warm"/m));
  expect(result.stdout).toMatch(/^ok +login /m);
});

test("doctor says where it found a claude that is not on PATH, and offers it in place of a shim that fails", async () => {
  const shell = await openShell();
  const claude = shell.write("~/.nvm/versions/node/v20.1.0/bin/claude", "");
  renameSync(shell.sandbox.path("bin/claude"), claude);
  // Without /usr/bin, which may have a real claude.
  const PATH = shell.sandbox.env.PATH.split(":").slice(0, 2).join(":");
  expect((await doctor(shell, { PATH })).stdout).toContain(` at ${claude} (not on PATH)\n`);
  writeProgram(shell, shell.sandbox.path("bin/claude"), "exit 126");
  expect(await doctor(shell)).toMatchObject(failing(`set CLAUDE_BIN to ${claude}`));
});

test.each(["bash", "zsh"])("doctor gives the line for the rc file when %s has not loaded ask", async (name) => {
  const { status, stdout } = await doctor(await openShell({ shell: name }));
  expect(status).toBe(0);
  expect(/^\w+ +shell .*/m.exec(stdout)[0]).toContain(`eval "$(cc-shell init ${name})"`);
});

test("doctor fails on a login shell that is too old", async () => {
  const shell = await openShell();
  const SHELL = writeProgram(shell, "fish", 'echo "fish, version 3.3.1"');
  expect(await doctor(shell, { SHELL })).toMatchObject(failing(/^FAIL +shell .*3\.3.*3\.6/m));
});

test.each([
  ["fish", "fish, version 3.7.1", "add to ~/.config/fish/config.fish: cc-shell init fish | source"],
  ["bash", "GNU bash, version 3.2.57(1)-release", 'eval "$(cc-shell init bash)"'],
  ["bash3", "GNU bash, version 3.2.57(1)-release", "`ask` needs zsh or bash or fish,"],
])("doctor knows what to say of a login shell named %s", async (name, version, advice) => {
  const shell = await openShell();
  const { status, stdout } = await doctor(shell, { SHELL: writeProgram(shell, name, `echo "${version}"`) });
  expect(status).toBe(0);
  expect(/^warn +shell .*/m.exec(stdout)[0]).toContain(advice);
});

test("on a Mac, doctor names the file that a login bash reads", async () => {
  const shell = await openShell({ shell: "bash" });
  const mac = shell.write("mac.cjs", 'Object.defineProperty(process, "platform", { value: "darwin" });');
  const advice = async () => (await doctor(shell, { NODE_OPTIONS: `--require=${mac}` })).stdout;
  expect(await advice()).toContain("add to ~/.bash_profile:");
  // A new .bash_profile would hide this one.
  shell.write("~/.profile", "");
  expect(await advice()).toContain("add to ~/.profile:");
});
