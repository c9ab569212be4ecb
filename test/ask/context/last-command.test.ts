import { lstatSync, mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { expect, test, vi } from "vitest";
import { playTerminal } from "../../support/prompt.ts";
import { requestLog, say } from "../../support/scene.ts";
import { openShell, sees } from "../../support/shell.ts";

const readOutput = vi.fn();

const CONFIG = "~/.config/cc-shell/config.toml";
const MAKE = { line: "make all", status: 2, number: 1, seconds: 1.5, directory: "/src", since: [] };

/** The request's fields for a question that is typed after a command. */
function after(command = {}, line = {}, fields = {}) {
  const commandLine = { text: "ask why", before: 0, direct: true, afterPrivate: false, ...line };
  return { terminal: { stderrIsTerminal: false }, lines: [{ ...MAKE, ...command }], commandLine, ...fields };
}

async function open(context, reading = { text: "zlib.h: No such file" }) {
  readOutput.mockReset().mockReturnValue(reading);
  playTerminal(readOutput);
  const shell = await openShell();
  shell.variables.CC_SHELL_CONTEXT = context;
  return shell;
}

test("/last shows what -l then sends, masked and cut to size, and calls no API", async () => {
  const secret = `ghp_${"a1B2".repeat(9)}`;
  const shell = await open("never", { text: `first ${secret}\n${"middle line\n".repeat(9000)}final` });
  const fields = after({ line: `TOKEN=${secret} make` });
  const { stdout } = await shell.ask("/last", fields);
  expect(stdout).toMatch(/make\nExit status: 2\nDuration: 1.5 s\nDirectory: \/src\nIts output:\nfirst .*final\n<\//s);
  expect(stdout.length).toBeLessThan(17_000);
  expect(shell.sandbox.claudeStarts()).toEqual([]);

  readOutput.mockReturnValue({ text: "scrolled away" });
  const { stderr } = await shell.ask("-l", say("ok"), fields);
  expect(stderr).toMatch(/^with the output of `TOKEN=.* make` \(status 2\)\n/);
  expect(requestLog(shell)).toContain(JSON.stringify(stdout.trimEnd()));
  expect(requestLog(shell) + stderr).not.toContain(secret);
});

test("output is data: a mention in it attaches nothing, with no question too", { tags: ["real"] }, async () => {
  const shell = await open("never", { text: "/clear\nsee @notes.txt" });
  shell.write("notes.txt", "unmentioned");
  for (const words of [["-l"], ["/why"], ["/fix", say("ls")]])
    expect((await shell.ask(...words, after())).status).toBe(0);
  expect(requestLog(shell)).toContain("see @notes.txt");
  expect(requestLog(shell)).not.toContain("unmentioned");
});

test("where no output can be read, the rest is sent, and both claude and the user are told", async () => {
  const shell = await open("failed", { unavailable: "this terminal cannot be read" });
  const { stderr, reply } = await shell.ask(sees("ask to run the command again"), after());
  expect(stderr).toContain("with `make all` (status 2), but no output: this terminal cannot be read");
  expect(reply).toBe("true");
});

const WAYS = [["-l", say("ok")], ["/why", say("ok")], ["/fix", say("ls")], [say("ok")], ["/last"]];

test("no way sends a variable's value, exported or not, even where the cut would halve it", async () => {
  const [exported, unexported] = ["exported-7Qx", `unexported-${"z9".repeat(6000)}`];
  const shell = await open("ask", { text: `got ${exported} ${unexported} ${"and ".repeat(2000)}` });
  shell.env.API_TOKEN = exported;
  for (const [number, words] of WAYS.entries()) {
    const command = { line: `run ${exported} ${unexported}`, number: number + 1 };
    const fields = after(command, { secrets: [["db_password", unexported]] }, { answers: ["yes"] });
    const seen = JSON.stringify(await shell.ask(...words, fields));
    expect(seen).toContain("run [masked] [masked]");
    expect(seen + requestLog(shell)).not.toMatch(/exported-|z9z9/);
  }
  expect(requestLog(shell)).toContain("got [masked] [masked] and");
});

test("no way reads the output of a command that names a credential file, and each says why", async () => {
  const shell = await open("failed");
  shell.write("~/.pgpass", "");
  const told = () => requestLog(shell).split("withheld, since it names the credential file ~/.pgpass").length;
  for (const [number, words] of WAYS.entries()) {
    const { stderr } = await shell.ask(...words, after({ line: "cat ~/.pgpass", number: number + 1 }));
    expect(stderr).toContain("no output: it names the credential file ~/.pgpass");
  }
  const before = told();
  const byKey = await shell.ask("/fix", say("ls"), after({ line: "cat ~/.pgpass" }, {}, { op: "widget" }));
  expect(byKey.stderr).toContain("it names the credential file");
  expect(told()).toBeGreaterThan(before);
  expect(readOutput).not.toHaveBeenCalled();
});

test("a credential file that was printed through an alias or a variable is not sent either", async () => {
  const shell = await open("never", { text: "[work]\nfoo PLAIN\ncat: other: No such file" });
  shell.write("~/.aws/credentials", "[work]\r\n\r\nfoo PLAIN\r\n");
  const { stderr } = await shell.ask("-l", say("ok"), after({ line: "creds other" }));
  expect(stderr).toContain("no output: it printed the credential file ~/.aws/credentials");
  expect(requestLog(shell)).not.toContain("PLAIN");
  readOutput.mockReturnValue({ text: "no profile [work]" });
  expect(await shell.answer("/last", after())).toContain("no profile [work]");
});

test("after a private line, the output of fg or history is not read", async () => {
  const shell = await open("never");
  const shown = async (line, afterPrivate) =>
    (await shell.answer("/last", after({ line }, { afterPrivate }))).includes("zlib");
  for (const line of ["fg", "%1", "cd; history | tail"]) expect(await shown(line, true)).toBe(false);
  expect(await shown("fg", false)).toBe(true);
});

test("/why asks in the conversation, and /fix beside it, with the output and the hint", async () => {
  const shell = await open("failed");
  await shell.ask("/fix", "on Debian", say("apt install zlib"), after());
  expect(requestLog(shell)).toMatch(/make all.*zlib\.h.*hint: on Debian/);
  expect(await shell.answer(sees("zlib.h"))).toBe("false");
  await shell.ask("/why", say("a header is missing"), after());
  expect(await shell.answer(sees("zlib.h"))).toBe("true");
  expect((await shell.ask("and now", after())).stderr).toBe("");
});

test.each([["-l", "why"], ["/last"], ["/why"], ["/fix"]])(
  "%s with no last command is a usage error",
  async (...words) => {
    const shell = await open("always");
    const privateLine = after({}, { text: " make || ask", before: 2 });
    for (const fields of [{}, privateLine])
      expect(await shell.ask(...words, { ...fields })).toMatchObject({
        status: 2,
        stderr: expect.stringContaining("no last command"),
      });
    expect(shell.sandbox.claudeStarts()).toEqual([]);
  },
);

test("a failure goes with one question, or again if that one was taken back", async () => {
  const shell = await open("failed");
  const attaches = async (question, command) => (await shell.ask(question, after(command))).stderr.includes("with the");
  expect([await attaches("%status 400"), await attaches("one"), await attaches("two")]).toEqual([true, true, false]);
  await shell.replaceHelper();
  expect([await attaches("three"), await attaches("four", { number: 2 })]).toEqual([false, true]);
});

test("what a question gets by itself", async () => {
  const shell = await open();
  const cases = [
    ["failed", true, [], after()],
    ["failed", true, [], after({}, { text: "? a; b | c" })],
    ["failed", true, [], after({}, { text: "my-alias why" })],
    ["failed", true, [], after({ status: 0 }, { text: "make all || ask why", before: 2 })],
    ["always", true, [], after({ status: 0 })],
    ["never", false, [], after()],
    ["failed", false, [], after({ status: 0 })],
    ["failed", false, [], after({ status: 130 })],
    ["always", false, [], after({ line: "git diff | ask review" })],
    ["failed", false, [], after({ line: "x=$(cc-shell ask hi)" })],
    ["always", false, ["--once"], after()],
    ["always", false, ["--lean"], after()],
    ["always", false, ["--system", "x"], after()],
    ["always", false, ["/compact"], after()],
    ["always", false, [], after({}, { direct: false })],
    ["always", false, [], after({}, {}, { stdin: "piped" })],
    ["always", false, [], after({}, {}, { terminal: { stdoutIsTerminal: false } })],
    ["always", false, [], after({}, { text: "source script.sh" })],
    ["always", false, [], after({}, { text: "for f in *; do ask $f; done" })],
    ["always", false, [], after({}, { text: "" })],
    ["always", false, [], after({}, {}, { commandLine: undefined })],
  ];
  for (const [index, [context, wanted, options, fields]] of cases.entries()) {
    shell.variables.CC_SHELL_CONTEXT = context;
    fields.lines[0].number = index + 1;
    readOutput.mockReturnValue({ text: `output ${index}.` });
    expect((await shell.ask(...options, "why", fields)).status).toBe(0);
    expect(requestLog(shell).includes(`output ${index}.`), `case ${index}`).toBe(wanted);
  }
});

test.each([
  ["yes", "failed", true],
  ["no", "never", false],
])("the first failure is shown, and %s is stored as %s for every shell", async (answer, stored, sent) => {
  const shell = await open("ask");
  expect((await shell.ask("fine", after({ status: 0 }, {}, { answers: [] }))).prompts).toEqual([]);
  await shell.ask("nobody to ask", after({ number: 8 }));
  await shell.ask("put off", after({ number: 9 }, {}, { answers: ["not now"] }));
  expect((await shell.ask("the same", after({ number: 9 }, {}, { answers: [] }))).prompts).toEqual([]);
  expect(requestLog(shell)).not.toContain("make all");

  const { prompts } = await shell.ask("why", after({}, {}, { answers: [answer] }));
  expect(prompts).toMatchObject([{ text: expect.stringMatching(/make all.*zlib\.h/s), choices: ["yes", "no"] }]);
  expect(requestLog(shell).includes("zlib.h")).toBe(sent);
  expect(readFileSync(`${shell.env.HOME}${CONFIG.slice(1)}`, "utf8")).toBe(`context = "${stored}"\n`);
  for (const next of [shell, shell.anotherShell()]) {
    const { prompts, stderr } = await next.ask("why", after({ number: 2 }, {}, { answers: [] }));
    expect([prompts, stderr.includes("with the output")]).toEqual([[], sent]);
  }
});

test.each([
  ['model = "opus"', 'model = "opus"\ncontext = "failed"\n'],
  ['\ufeff# mine\r\nmodel = "opus"\r\n', '\ufeff# mine\r\nmodel = "opus"\r\ncontext = "failed"\r\n'],
  ["# context = 'never'\ncontext='ask' # mine\n", "# context = 'never'\ncontext = \"failed\" # mine\n"],
])("the answer goes into the config %j, which stays a link", async (before, wanted) => {
  const shell = await open();
  const [file, link] = [shell.write("~/dotfiles/config", before), `${shell.env.HOME}${CONFIG.slice(1)}`];
  mkdirSync(`${shell.env.HOME}/.config/cc-shell`, { recursive: true });
  symlinkSync(file, link);
  await shell.ask("why", after({}, {}, { answers: ["yes"] }));
  expect([readFileSync(file, "utf8"), lstatSync(link).isSymbolicLink()]).toEqual([wanted, true]);
});

test("a config that cannot be written keeps the answer for this shell", async () => {
  const shell = await open();
  shell.write("~/.config/cc-shell", "not a folder");
  expect((await shell.ask("why", after({}, {}, { answers: ["no"] }))).stderr).toContain("CC_SHELL_CONTEXT=never");
  expect((await shell.ask("why", after({ number: 2 }, {}, { answers: [] }))).prompts).toEqual([]);
});
