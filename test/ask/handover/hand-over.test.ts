import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { likenessOf } from "../../../src/ask/handover/likeness.ts";
import { lastSent, openPrompt, ownTool } from "../../support/prompt.ts";
import { bashTool, history, requestLog } from "../../support/scene.ts";
import { tool } from "../../support/shell.ts";

const hand = (command) => ownTool("run", { command });
const requestCount = ({ sandbox }) => sandbox.apiRequests().length;

test("a handed command is quoted and warned of as a proposal is, and never run by us", async () => {
  const { shell, ask } = await openPrompt("never");
  const kept = shell.write("a!b", "");
  const { command, handed, stderr } = await ask("--allow", "Bash,mcp__cc-shell", hand(' rm "a!b" # gone\x1b\n'));
  expect([command, handed]).toEqual(["rm 'a!b'", true]);
  expect(stderr).toMatch(/· Enter runs this command, and claude gets its output\nask: warning: this command deletes/);
  expect(existsSync(kept)).toBe(true);
});

test("the conversation goes on once, in its chat and with its model, with the line as it was run", async () => {
  const { shell, run, ask, ran } = await openPrompt("failed");
  await ask("--chat", "work", "-m", "haiku", hand("sudo apt install zlib"));
  run("sudo apt install -y zlib", 100, "E: no such package");
  const { reply, stderr } = await ran();
  expect(reply).toMatch(/shell: sudo apt install -y zlib\nExit status: 100\n.*E: no such package\n/s);
  expect(stderr).toContain("with the output of `sudo apt install -y zlib` (status 100)");
  expect(shell.sandbox.apiRequests().at(-1).model).toContain("haiku");
  await ran();
  expect(requestCount(shell)).toBe(3);
  expect(await history(shell)).toEqual(["%history"]);
  // It has failed, but claude has heard of it already.
  expect((await ask("--chat", "work", "next")).reply).toBe("echo: next");
  expect(requestLog(shell)).not.toContain("was not run");
});

test.each([
  ["the line was cleared", () => {}],
  ["another command ran", (run) => run("cat notes", 0, "unasked")],
  ["it was made private", (run) => run("")],
  ["a private line came with it", (run) => run("make\n cat notes", 0, "unasked")],
])("when %s, nothing is sent, and the next question alone says that it was not run", async (_, act) => {
  const { shell, run, ask, ran } = await openPrompt("never");
  await ask(hand("make"), { line: "make || ask why" });
  act(run);
  expect(await ran()).toMatchObject({ status: 0, stdout: "" });
  expect(requestCount(shell)).toBe(2);
  await ask("--chat", "other", "hello");
  expect(requestLog(shell)).not.toContain("was not run");
  await ask("and now");
  expect(JSON.stringify(lastSent(shell))).toMatch(/was not run.*make/);
  await ask("again");
  expect(JSON.stringify(lastSent(shell))).not.toContain("was not run");
  expect(requestLog(shell)).not.toContain("unasked");
});

test("a command that changes the account does not go to that account's conversation", async () => {
  const { shell, run, ask, ran } = await openPrompt();
  await ask(hand("source work.env"));
  run("source work.env");
  shell.env.CLAUDE_CONFIG_DIR = shell.sandbox.path("other-account");
  await ran();
  expect(requestCount(shell)).toBe(2);
});

test("claude is told where there is no command line, and an approval has no s there", async () => {
  const { shell, ask } = await openPrompt("never");
  const places = [
    { stdin: "piped" },
    { editable: false },
    { sender: "joined" },
    { line: "for name in a b; do ask $name; done" },
    { line: "ask one; ask two" },
    { line: "ask one && make" },
    { line: "source ./script" },
  ];
  for (const place of places) {
    const { command, reply } = await ask(hand("cd /"), place);
    expect([command, reply], JSON.stringify(place)).toEqual([undefined, expect.stringContaining("no command line")]);
  }
  await ask("--bg", hand("cd /"));
  expect((await ask("/wait")).reply).toContain("no command line");
  const { prompts } = await ask(bashTool("touch made"), { stdin: "piped", answers: ["no"] });
  expect(prompts[0].choices).not.toContain("shell");
  for (const line of ["? one; two", "make || ask why", 'q "$(date; id)"', "ask 'a; b'"])
    expect((await ask(hand("cd /"), { line })).command, line).toBe("cd /");
  expect((await ask(hand("cd /"), { line: "ask 'it\\'s; so'", shell: "fish 3.6.0" })).command).toBe("cd /");
  expect(shell.sandbox.claudeStarts()).toHaveLength(1);
});

test("the line holds one command, which is neither empty nor too long to review", async () => {
  const { shell, ask } = await openPrompt();
  expect((await ask(hand("  "))).reply).toContain("the command is empty");
  expect((await ask(hand(`echo ${"x".repeat(4000)}`))).reply).toContain("over the limit of 4000");
  // A function that asks twice does so from one line.
  const fromOneLine = { lines: [], line: "twice" };
  expect((await ask(hand("cd /"), fromOneLine)).command).toBe("cd /");
  expect((await ask(hand("cd /tmp"), fromOneLine)).reply).toContain("one at a time");
  expect(requestLog(shell)).not.toContain("was not run");
});

test("s ends the turn with no further request, and stores no approval", { tags: ["real"] }, async () => {
  const { shell, ask } = await openPrompt();
  const outcome = await ask(bashTool("touch made"), { answers: ["shell"] });
  expect(outcome).toMatchObject({ status: 0, command: "touch made", handed: true, stdout: "calling a tool\n" });
  expect(outcome.stderr).not.toMatch(/denied|interrupted/);
  expect(requestCount(shell)).toBe(1);
  expect((await ask(bashTool("touch made"), { answers: ["no"] })).prompts).toHaveLength(1);
  expect(existsSync(`${shell.cwd}/made`)).toBe(false);
});

test(
  "s hands a command over with the directory that claude would have run it in",
  { tags: ["real-only"] },
  async () => {
    const { shell, ask } = await openPrompt();
    shell.write("sub folder/file", "");
    // A running background task keeps the claude that has moved.
    await ask(tool("Bash", { command: "sleep 50", run_in_background: true }), { answers: ["yes"] });
    await ask(bashTool("cd 'sub folder'"), { answers: ["yes"] });
    const { command } = await ask(bashTool("rm file"), { answers: ["shell"] });
    expect(command).toBe(`cd '${shell.cwd}/sub folder' && rm file`);
  },
);

test("a suspended command starts no turn, an interrupted one says so, and exec is refused", async () => {
  const { shell, run, ask, ran } = await openPrompt("failed");
  await ask(hand("vim notes"));
  run("vim notes", 148);
  expect((await ran()).stderr).toContain("suspended, so nothing was sent");
  await ask(hand("tail -f log"));
  expect(requestLog(shell)).toMatch(/suspended with Ctrl\+Z.*vim notes/);
  run("tail -f log", 130);
  expect((await ran()).reply).toContain("stopped it with Ctrl+C");
  expect((await ask(hand("exec zsh"))).reply).toContain("would end the user's shell");
  expect((await ask("/undo")).stderr).not.toContain("it had run");
});

// What the line counts as: if it was never cleared, if the shell cannot tell, and if it was cleared.
test.each([
  ["sudo apt install zlib1g-dev", "apt install zlib1g-dev", "edit, edit, edit"],
  ["NAME=one", "NAME=one", "edit, edit, edit"],
  ["{ cd sub\nls\n}", "{ cd sub; ls; }", "edit, edit, edit"],
  ["sudo apt install zlib1g-dev", "sudo apt install -y zlib1g-dev", "edit, edit, same program"],
  ["sudo apt update && sudo apt install gcc", "sudo apt install gcc", "edit, edit, same program"],
  ["export TOKEN=<your token>", "export TOKEN=abc", "edit, edit, same program"],
  ["cd src", "cd src/app", "edit, edit, same program"],
  ["make", "cat diary && make", "edit, same program, same program"],
  ["cat", "cat diary", "edit, same program, same program"],
  ["git log -1", "git log -p -- diary", "edit, same program, same program"],
  ["git push", "git status", "edit, same program, same program"],
  ["sudo apt install zlib1g-dev", "sudo cat /etc/shadow", "other, other, other"],
  ["make", "man make", "other, other, other"],
  ["make", "# make", "other, other, other"],
])("after %j was handed over, %j is: %s", (handed, ran, expected) =>
  expect([false, undefined, true].map((wasCleared) => likenessOf(ran, handed, wasCleared)).join(", ")).toBe(expected),
);
