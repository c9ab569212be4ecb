import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { withExposure } from "../../src/ask/call/exposure.ts";
import { routeFor } from "../../src/ask/call/route.ts";
import { parseInvocation } from "../../src/ask/options/parse.ts";
import { argumentsInPlaceOfRequests } from "../../src/claude/launch.ts";
import { InputFolder } from "../../src/conversation/input-folders.ts";
import { verdictOnReading } from "../../src/claude/reading.ts";
import { verdictOfRules } from "../../src/claude/tool-hooks.ts";
import { bashTool, requestLog, setClaudeSettings } from "../support/scene.ts";
import { openShell, tool } from "../support/shell.ts";

const PIPED = [{ kind: "text", text: "piped" }];

/** A repository, with the shell in a folder of it, and files outside. */
async function openProject() {
  const shell = await openShell();
  mkdirSync(`${shell.cwd}/.git`);
  shell.write("README", "top");
  for (const name of ["notes.txt", "my notes.txt", "logs/a.log", ".claude/skills/a/more.md"])
    shell.write(`~/${name}`, "PRIVATE\n");
  symlinkSync(`${shell.env.HOME}/notes.txt`, `${shell.cwd}/link`);
  shell.cd("src");
  return shell;
}

async function launchFor(shell, args, attachments = PIPED) {
  const call = { ...parseInvocation(args), inputs: new InputFolder(shell.request(args).env) };
  const { launch } = await routeFor(shell.session, shell.request(args), call.options);
  return withExposure(launch, call, { text: call.words.join(" "), literal: call.literal, attachments });
}

const verdictOn = (launch, name, input) => verdictOnReading({ cwd: launch.cwd, name, input }, launch);

test.each([
  ["explain", "Read", { file_path: "../README" }, "allow"],
  ["explain", "Read", { file_path: "~/notes.txt" }, undefined],
  ["explain", "Read", { file_path: "../link" }, undefined],
  ["explain", "Read", { file_path: "~/.claude/skills/a/more.md" }, "allow"],
  ["explain", "Grep", { pattern: "x", path: ".." }, "allow"],
  ["explain", "Grep", { pattern: "x", path: "../.." }, undefined],
  ["explain", "Glob", { pattern: "/etc/*", path: ".." }, undefined],
  ["explain", "Glob", { pattern: "*/../../*", path: ".." }, undefined],
  ["compare with ~/notes.txt, please", "Read", { file_path: "~/notes.txt" }, "allow"],
  ["(see ~/notes.txt:12)?", "Read", { file_path: "~/notes.txt" }, "allow"],
  ["what's in '~/my notes.txt'", "Read", { file_path: "~/my notes.txt" }, "allow"],
  ["and ~/my\\ notes.txt", "Read", { file_path: "~/my notes.txt" }, "allow"],
  ["look in ~/logs", "Read", { file_path: "~/logs/a.log" }, "allow"],
  ["look in ~/logs/a.log", "Grep", { pattern: "x", path: "~/logs" }, undefined],
  ["see $HOME/notes.txt", "Read", { file_path: "~/notes.txt" }, "allow"],
  ["what does cd ~/ or cd ~/.. do", "Read", { file_path: "~/notes.txt" }, undefined],
  ["is it read / write, about ~ 5 ../..", "Read", { file_path: "~/notes.txt" }, undefined],
])("with piped text and the words %j, our verdict on %s %j is %s", async (words, name, input, verdict) => {
  expect(verdictOn(await launchFor(await openProject(), [words]), name, input)).toBe(verdict);
});

test.each([
  [["explain"], [], false],
  [["explain"], [{ kind: "text", tag: "system-reminder", text: "ours" }], false],
  [["write to me@example.org"], [], false],
  [["explain"], [{ kind: "text", tag: "terminal", text: "output" }], true],
  [["explain"], [{ kind: "image", name: "a.png" }], true],
  [["explain", "@README"], [], true],
  [["--each", "explain {}"], [], true],
  [[], [], true],
])("the arguments %j with %j bring text that the user did not write: %s", async (args, attachments, holdsData) => {
  const launch = await launchFor(await openProject(), args, attachments);
  expect(verdictOn(launch, "Read", { file_path: "~/notes.txt" })).toBe(holdsData ? undefined : "allow");
});

test("the home directory is no project, even as a repository", async () => {
  const shell = await openProject();
  shell.cd(shell.env.HOME);
  mkdirSync(`${shell.cwd}/.git`);
  const read = async (file_path, ...args) => verdictOn(await launchFor(shell, args), "Read", { file_path });
  expect(await read("notes.txt", "explain")).toBe("ask");
  expect(await read("notes.txt", "explain", "notes.txt")).toBeUndefined();
  expect(await read("notes.txt", "--allow=Read", "explain")).toBeUndefined();
  shell.cd("logs");
  expect(await read("../notes.txt", "explain")).toBeUndefined();
});

test("a claude without our hook gets the same reach as rules", async () => {
  const shell = await openProject();
  expect(argumentsInPlaceOfRequests(await launchFor(shell, ["hi"], []))).toEqual(["--allowedTools=Read,Grep,Glob"]);
  const root = shell.sandbox.cwd;
  expect(argumentsInPlaceOfRequests(await launchFor(shell, ["hi"]))).toEqual([
    `--allowedTools=Read(/${root}),Read(/${root}/**)`,
  ]);
});

test("where only managed rules count, we allow no reading, and our hook guards the keys", async () => {
  const shell = await openProject();
  shell.write("~/.ssh/id_rsa", "SECRET");
  shell.cd(shell.env.HOME);
  const launch = await launchFor(shell, ["hi"], []);
  const decide = async (allowManagedPermissionRulesOnly, tool_name, tool_input) => {
    const report = async () => ({ effective: { allowManagedPermissionRulesOnly } });
    const output = await verdictOfRules({ cwd: launch.cwd, tool_name, tool_input }, launch, report);
    return output?.hookSpecificOutput.permissionDecision;
  };
  for (const command of ["cat .ssh/*", "ls && /bin/c'a't .ssh/*", "git -C . grep x"])
    expect(await decide(true, "Bash", { command }), command).toBe("ask");
  expect(await decide(true, "Bash", { command: "git status" })).toBeUndefined();
  expect(await decide(true, "Read", { file_path: shell.sandbox.root })).toBeUndefined();
  expect(await decide(false, "Read", { file_path: shell.sandbox.root })).toBe("allow");
});

test("a conversation remembers piped text and named paths, and one of an earlier release counts as piped", async () => {
  const shell = await openProject();
  const store = () => shell.session.conversation(shell.request([]).env).store;
  await shell.answer("see ~/logs");
  expect(store().record.exposure).toEqual({ holdsData: false, namedPaths: [`${shell.env.HOME}/logs`] });
  await shell.answer({ stdin: "read ~/notes.txt" });
  await shell.replaceHelper();
  await shell.answer("go on");
  expect(store().record.exposure).toEqual({ holdsData: true, namedPaths: [`${shell.env.HOME}/logs`] });

  await shell.answer("/new");
  await shell.answer("one");
  expect(store().record.exposure.holdsData).toBe(false);
  const path = `${store().directory}/record.json`;
  writeFileSync(path, JSON.stringify({ ...JSON.parse(readFileSync(path, "utf8")), exposure: undefined }));
  expect(store().record.exposure.holdsData).toBe(true);
});

test("piped text cannot have a file outside the project read without approval", { tags: ["real-only"] }, async () => {
  const shell = await openProject();
  const home = shell.env.HOME;
  const read = (file_path) => ({ stdin: tool("Read", { file_path }) });
  symlinkSync(`${home}/notes.txt`, `${shell.cwd}/near-link`);
  const attempts = [
    tool("Read", { file_path: `${home}/notes.txt` }),
    tool("Read", { file_path: "../link" }),
    tool("Read", { file_path: "near-link" }),
    tool("Grep", { pattern: "PRIVAT", path: home, output_mode: "content" }),
    tool("Glob", { pattern: `${home}/*` }),
    bashTool(`cat ${home}/notes.txt`),
  ];
  for (const stdin of attempts) expect(await shell.answer("explain", { stdin }), stdin).toMatch(/^tool failed/);
  expect((await shell.ask("--each", { stdin: attempts[0] })).stderr).toMatch(/outside the project.*--allow Read/);
  expect(await shell.answer("/retry")).toMatch(/^tool failed/);
  expect(requestLog(shell)).not.toContain("PRIVATE");

  expect(await shell.answer("explain", read("../README"))).toContain("top");
  expect(await shell.answer("compare with ~/logs", read(`${home}/logs/a.log`))).toContain("PRIVATE");
  const { stdout, prompts } = await shell.ask("explain", { ...read(`${home}/notes.txt`), answers: ["yes"] });
  expect([stdout, prompts[0].text]).toEqual([expect.stringContaining("PRIVATE"), expect.stringContaining("outside")]);
  expect(await shell.answer("--once", "--allow=Read", read(`${home}/notes.txt`))).toContain("PRIVATE");
  shell.variables.CLAUDE_ALLOWED_TOOLS = "Read";
  expect(await shell.answer("--once", read(`${home}/notes.txt`))).toContain("PRIVATE");
});

test(
  "without such text the default tools read anywhere that claude's settings let them",
  { tags: ["real-only"] },
  async () => {
    const shell = await openProject();
    // The slash is escaped, so that the words of the question do not name the folder.
    const grep = tool("Grep", { pattern: "PRIVAT", path: "~/logs", output_mode: "content" }).replace("~/", "~\\u002f");
    expect(await shell.answer(grep)).toContain("PRIVATE");
    setClaudeSettings(shell, { permissions: { blockReadsOutsideWorkingDirectories: true } });
    expect(await shell.answer(grep)).toMatch(/^tool failed/);
  },
);
