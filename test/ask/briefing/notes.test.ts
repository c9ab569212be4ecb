import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { TEXTS } from "../../../src/ask/briefing/texts.ts";
import { TOOLS } from "../../../src/ask/tools/table.ts";
import { lastBriefing, openPrompt } from "../../support/prompt.ts";
import { REPO } from "../../support/sandbox.mjs";
import { requestLog, say, setClaudeSettings } from "../../support/scene.ts";
import { openShell } from "../../support/shell.ts";

const only = (text) => `<system-reminder>\nFrom cc-shell:\n${text}\n</system-reminder>`;

test("a conversation is briefed once, and then hears only what has changed", { tags: ["real"] }, async () => {
  const { shell, ask } = await openPrompt("failed");
  await ask("one");
  for (const text of [
    TEXTS.brief,
    TEXTS.fences,
    TEXTS.bash,
    TEXTS.precedence,
    TEXTS.terminal(80),
    TEXTS.tools,
    TEXTS.commandLine,
  ])
    expect(lastBriefing(shell)).toContain(text);
  expect(lastBriefing(shell)).toMatch(/The shell is zsh 5\.9\. The system is .+, with .*(GNU|BSD|BusyBox) tools\./);
  await ask("two");
  expect(lastBriefing(shell)).toBe("");
  await ask("three", { terminal: { columns: 120 } });
  expect(lastBriefing(shell)).toBe(only(TEXTS.terminal(120)));
  await ask("four", { terminal: { stdoutIsTerminal: false }, editable: false });
  expect(lastBriefing(shell)).toBe(only(`${TEXTS.pipe}\n${TEXTS.noCommandLine}`));
  await ask("-x", "five");
  expect(lastBriefing(shell)).toBe(only(TEXTS.firstBlock));
  await shell.replaceHelper();
  await ask("-x", "six");
  expect(lastBriefing(shell)).toBe("");
});

test(
  "the notes stay out of /log and /chats, and /retry sends those of its own moment",
  { tags: ["real"] },
  async () => {
    const shell = await openShell();
    await shell.answer(say("one"));
    for (const command of ["/log", "/chats"]) expect(await shell.answer(command)).not.toMatch(/cc-shell|shell prompt/);
    expect(JSON.parse(await shell.answer("--json", "/chats", "preamble"))).toEqual([]);
    await shell.ask("/retry", { terminal: true });
    const retried = JSON.stringify(shell.sandbox.apiRequests().at(-1));
    expect(retried.match(/From cc-shell/g)).toHaveLength(1);
    expect(retried).toContain(TEXTS.terminal(80));
    expect(retried).not.toContain(TEXTS.pipe);
    // Our notes are no data of someone else's.
    expect(shell.session.conversation(shell.request([]).env).store.record.exposure.holdsData).toBe(false);
  },
);

test.each([
  ["was undone", (shell) => shell.answer("piped").then(() => shell.answer("/undo"))],
  ["failed", (shell) => shell.ask("%status 400")],
])("a note whose question %s is given again", async (_, lose) => {
  const shell = await openShell();
  await shell.ask("one", { terminal: true });
  await lose(shell);
  await shell.answer("two");
  expect(lastBriefing(shell)).toContain(TEXTS.pipe);
});

test("a conversation is briefed anew after /new and after it was compacted", { tags: ["real-only"] }, async () => {
  const shell = await openShell();
  for (const command of ["/new", "/compact"]) {
    await shell.answer("one");
    await shell.answer(command);
    await shell.answer("two");
    expect(lastBriefing(shell), command).toContain(TEXTS.bash);
  }
});

test("each side question gets the notes that apply to it", async () => {
  const shell = await openShell();
  const briefingOf = async (...words) => (await shell.ask(...words), lastBriefing(shell));
  const system = /The shell is zsh 5\.9\. The system is .+ tools\./;
  for (const words of [
    ["--once", "one"],
    ["--once", "two"],
    ["--each", "{}", { stdin: "a\nb\n" }],
  ]) {
    const briefing = await briefingOf(...words);
    for (const text of [TEXTS.bash, TEXTS.pipe]) expect(briefing).toContain(text);
    expect(briefing).not.toContain("mcp__");
  }
  const lean = await briefingOf("--lean", "three", { terminal: true });
  expect([system.test(lean), lean.includes(TEXTS.terminal(80)), lean.includes("Bash")]).toEqual([true, true, false]);
  const command = await briefingOf("--command", say("ls"));
  expect([system.test(command), command.includes(TEXTS.command), /fenced block|From here on/.test(command)]).toEqual([
    true,
    true,
    false,
  ]);
  expect(await briefingOf("--schema", "{}", "%json {}")).not.toContain("From here on");
});

test("an output style takes the place of our advice on length", async () => {
  const shell = await openShell();
  setClaudeSettings(shell, { outputStyle: "Explanatory" });
  await shell.answer("one");
  expect(lastBriefing(shell)).not.toContain(TEXTS.brief);
  expect(lastBriefing(shell)).toContain(TEXTS.bash);
});

test("briefing = false leaves only what a lean question cannot do without", async () => {
  const shell = await openShell();
  shell.write("~/.config/cc-shell/config.toml", "briefing = false\n");
  for (const options of [[], ["--once"]]) await shell.answer(...options, "one");
  expect(requestLog(shell)).not.toContain("From cc-shell");
  expect(
    shell.sandbox
      .claudeStarts()
      .flatMap(({ args }) => args)
      .join(),
  ).not.toContain("skillOverrides");
  await shell.answer("--lean", "two");
  expect(lastBriefing(shell)).toBe(only(TEXTS.directory(shell.cwd)));
  shell.variables.CC_SHELL_BRIEFING = "true";
  await shell.answer("three");
  expect(lastBriefing(shell)).toContain(TEXTS.bash);
  shell.variables.CC_SHELL_BRIEFING = "false";
  for (const briefing of [only(TEXTS.revoked), ""]) {
    await shell.answer("again");
    expect(lastBriefing(shell)).toBe(briefing);
  }
  shell.variables.CC_SHELL_BRIEFING = "maybe";
  expect((await shell.ask("four")).stderr).toContain("CC_SHELL_BRIEFING must be true or false");
});

test(
  "a side question lists claude's set-up skills by name, unless the user has chosen",
  { tags: ["real-only"] },
  async () => {
    const shell = await openShell();
    setClaudeSettings(shell, { skillOverrides: { "keybindings-help": "off" } });
    await shell.answer("--once", "one");
    expect(requestLog(shell)).toContain("- update-config\\n");
    expect(requestLog(shell)).not.toContain("keybindings-help");
  },
);

test("the manual prints every note, and names every tool", () => {
  const manual = readFileSync(`${REPO}/docs/briefing.md`, "utf8").replace(/\s+/g, " ");
  for (const text of Object.values(TEXTS)) {
    const parts = (typeof text === "string" ? text : text("\0", "\0")).replace(/\s+/g, " ").split("\0");
    for (const part of parts) expect(manual.replaceAll("\\_", "_")).toContain(part);
  }
  for (const name of Object.keys(TOOLS)) expect(manual).toContain(`\`${name}\``);
});
