import { existsSync, lstatSync, mkdirSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { openDesk } from "../recorder/tabs.ts";
import { playScene, setUpAtPrompt } from "./scene.ts";

const setup = ({ sandbox }, args, env) => sandbox.run("cc-shell", ["setup", ...args], { env });

test.each(["zsh", "bash", "fish"])(
  "in %s, setup asks and offers the recorder, the README's scene then works, and --remove leaves the file as it was",
  { tags: ["thorough"] },
  async (shell) => {
    const desk = await openDesk(shell);
    const file = desk.writeRc("# mine");
    const before = readFileSync(file, "utf8");
    await setUpAtPrompt(desk);
    await playScene(desk);
    expect((await setup(desk, ["--remove"])).stdout).toMatch(
      /^Took .*\nYour conversations stay in ~\/.local\/state\/cc-shell/,
    );
    expect(readFileSync(file, "utf8")).toBe(before);
  },
);

test("no changes nothing, and so does the lack of a terminal", async () => {
  const desk = await openDesk("zsh");
  const file = desk.writeRc();
  const before = readFileSync(file, "utf8");
  const tab = desk.open(["zsh"]);
  await tab.enter("cc-shell setup");
  await tab.shows(/~\/\.zshrc:\n\n +! command -v cc-shell [^]*Add it\? \[y\/N\]$/);
  tab.press("\r");
  expect(await tab.prompt()).toBe(1);
  expect(await setup(desk, ["--shell", "zsh"])).toMatchObject({ status: 2, stderr: expect.stringMatching(/--yes/) });
  expect(readFileSync(file, "utf8")).toBe(before);
});

test("--yes adds one line once, through a link and where ZDOTDIR points, and the line is silent without the package", async () => {
  const desk = await openDesk("zsh");
  const { sandbox, write, read } = desk;
  const env = { SHELL: sandbox.path("bin/zsh") };
  mkdirSync(sandbox.path("home/my zsh"));
  write(".zshenv", "echo noise; unsetopt global_rcs; ZDOTDIR=~/'my zsh'");
  write("dotfile", "alias a=b");
  symlinkSync("../dotfile", sandbox.path("home/my zsh/.zshrc"));

  expect((await setup(desk, ["--yes"], env)).stdout).toMatch(/^ok +shell .*\n^ok +node [^]*new terminal tab/m);
  expect(await setup(desk, ["--yes"], env)).toMatchObject({ status: 0, stdout: expect.stringMatching(/already/) });
  expect(read("dotfile")).toMatch(/^alias a=b\n[^\n]*cc-shell init zsh[^\n]*\n$/);
  const started = (PATH) => sandbox.run(env.SHELL, ["-i", "-c", "echo $?; whence -w cc_open"], { env: { PATH } });
  expect(await started(sandbox.env.PATH)).toMatchObject({ stdout: "noise\n0\ncc_open: function\n", stderr: "" });
  expect(await started("/nowhere")).toMatchObject({ stdout: "noise\n0\ncc_open: none\n", stderr: "" });

  await setup(desk, ["--remove"], env);
  expect(read("dotfile")).toBe("alias a=b");
  expect(lstatSync(sandbox.path("home/my zsh/.zshrc")).isSymbolicLink()).toBe(true);
  expect(statSync(sandbox.path("home/dotfile")).mode & 0o100).toBe(0o100);
});

test("a login bash that does not read .bashrc gets the line in its profile, where sh passes over it", async () => {
  const desk = await openDesk("bash");
  desk.write(".profile", `PATH=${desk.sandbox.env.PATH}; PS1='[$?]> '\n`);
  expect(await desk.open(["bash", "-l"]).run("cc-shell setup --yes")).toContain("Added to ~/.profile.");
  expect(await desk.sandbox.run("sh", ["-c", "unset BASH_VERSION; . ~/.profile"])).toMatchObject({
    status: 0,
    stderr: "",
  });
  expect(await desk.open(["bash", "-l"]).run("type -t ask")).toBe("function");
});

test("a file that setup has made goes with its line, a line of the user's stays, and UTF-16 is refused", async () => {
  const desk = await openDesk("fish");
  const config = desk.sandbox.path("home/elsewhere/fish/config.fish");
  const env = { XDG_CONFIG_HOME: desk.sandbox.path("home/elsewhere") };
  await setup(desk, ["--yes", "--shell", "fish"], env);
  expect(readFileSync(config, "utf8")).toContain("cc-shell init fish | source");
  desk.write(".bashrc", 'eval "$(cc-shell init bash)"\n');
  expect((await setup(desk, ["--remove"], env)).stdout).toContain(
    "~/.bashrc has a line for cc-shell that setup did not add",
  );
  expect([existsSync(config), desk.read(".bashrc")]).toEqual([false, 'eval "$(cc-shell init bash)"\n']);

  desk.write(".zshrc", Buffer.from("alias a=b\n", "utf16le"));
  expect(await setup(desk, ["--yes", "--shell", "zsh"])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/UTF-16/),
  });
});
