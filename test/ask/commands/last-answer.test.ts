import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { requestLog, say, writeProgram } from "../../support/scene.ts";
import { openShell } from "../../support/shell.ts";

const TWO = 'First:\n```sh\n$ echo "hi!"\nhi!\n```\nOr:\n```python\nprint(1)\n```';
/** Without the status line, which comes only if the answer is slow. */
const lasting = (stderr) => stderr.split("\r\x1b[K").at(-1);
const PLAIN = { terminal: { color: false } };

test("/code prints a block of the last answer, whoever gave it, with no API call", async () => {
  const shell = await openShell();
  expect(await shell.ask("/code")).toMatchObject({ status: 2, stderr: expect.stringContaining("no answer yet") });
  await shell.ask(say(TWO));
  await shell.ask("%status 400");
  const before = requestLog(shell);
  expect([await shell.answer("/code"), await shell.answer("/code", "2")]).toEqual(['$ echo "hi!"\nhi!', "print(1)"]);
  expect(await shell.json("/code", "2")).toEqual({ language: "python", text: "print(1)" });
  for (const number of ["3", "0", "x", "1.0"])
    expect((await shell.ask("/code", number)).stderr).toContain("blocks 1 to 2");
  await shell.replaceHelper();
  expect(await shell.answer("/code", "2")).toBe("print(1)");
  expect(requestLog(shell)).toBe(before);

  await shell.ask("--chat", "other", say("```\nin the chat\n```"));
  await shell.ask("--once", "-x", say("```\na\n```\n```\nb\n```"));
  expect([await shell.answer("/code", "2"), await shell.answer("--chat", "other", "/code")]).toEqual([
    "b",
    "in the chat",
  ]);
  await shell.ask("--command", say("ls -l"));
  expect(await shell.answer("/code")).toBe("ls -l");
  await shell.ask("--bg", say("```\nlater\n```"));
  await shell.ask("/wait");
  expect(await shell.answer("/code")).toBe("later");
  await shell.ask("/new");
  expect((await shell.ask("/code")).status).toBe(2);
});

test("blocks are numbered on a terminal when there are several", async () => {
  const shell = await openShell();
  const several = await shell.ask(say(TWO), PLAIN);
  expect(several.stdout).toContain("```python [2]\n");
  expect(lasting(several.stderr)).toBe("· 2 code blocks: /use N puts one on your command line, /copy N copies it\n");
  const one = await shell.ask(say("```sh\nls\n```"), PLAIN);
  expect(one.stdout + lasting(one.stderr)).toBe("```sh\nls\n```\n");
  expect(await shell.ask("--stream", say(TWO))).toMatchObject({ stdout: `${TWO}\n`, stderr: "" });
});

test("/use hands over a command that will run as it reads, and warns of a destructive one", async () => {
  const shell = await openShell();
  await shell.ask(say("```sh\n$ rm -rf ~/ # all of it\n```"));
  const warning = expect.stringContaining("warning: this command");
  expect(await shell.ask("/use", { editable: true })).toMatchObject({
    command: "rm -rf ~/",
    stdout: "",
    stderr: warning,
  });
  const recalled = await shell.ask("/use", { recallable: true, shell: "bash 5.2" });
  expect(recalled).toMatchObject({ command: "rm -rf ~/ # all of it", stderr: expect.stringContaining("Up puts") });
  expect(await shell.ask("/use")).toMatchObject({ command: undefined, stdout: "rm -rf ~/ # all of it\n" });
  await shell.ask("no block");
  expect(await shell.ask("/use", { editable: true })).toMatchObject({ status: 2, stdout: "" });
});

test("/copy takes a block, or the whole of an answer that has none", async () => {
  const shell = await openShell();
  const clipboard = shell.sandbox.path("clipboard");
  for (const name of ["xclip", "pbcopy"]) writeProgram(shell, `tools/${name}`, `cat >${clipboard}`);
  Object.assign(shell.env, { DISPLAY: ":stand-in", PATH: `${shell.cwd}/tools:${shell.env.PATH}` });
  for (const [answer, words, wanted] of [
    [TWO, ["2"], "print(1)"],
    ["only **prose**", [], "only **prose**"],
  ]) {
    await shell.ask(say(answer));
    expect(await shell.ask("/copy", ...words)).toMatchObject({
      status: 0,
      stdout: "",
      stderr: expect.stringContaining("copied"),
    });
    expect(readFileSync(clipboard, "utf8")).toBe(wanted);
  }
  expect((await shell.ask("/copy", "1")).status).toBe(2);
});

test(
  "a command or skill of the user's wins, and a project's only where it is trusted",
  { tags: ["real-only"] },
  async () => {
    const shell = await openShell();
    shell.write("~/.claude/commands/why.md", say("my why"));
    shell.write("~/.claude/skills/copy/SKILL.md", `---\ndescription: copies\n---\n${say("my copy")}`);
    shell.write(".claude/commands/use.md", say("the project's use"));
    expect([await shell.answer("/why"), await shell.answer("/copy")]).toEqual(["my why", "my copy"]);
    expect((await shell.ask("/use")).stderr).toContain("no code block");
    await shell.ask("/trust");
    expect(await shell.answer("/use")).toBe("the project's use");
  },
);
