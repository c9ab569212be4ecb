import { existsSync, readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { historyOf, requestsWith } from "../../support/lifecycle.ts";
import { REPO, waitUntil } from "../../support/sandbox.mjs";
import { bashTool, gateIn } from "../../support/scene.ts";
import { openShell, setTimers } from "../../support/shell.ts";

const AT_PROMPT = { terminal: { color: false }, interactive: true, editable: true };

/** A turn whose command runs until the gate is opened. */
async function duringTool({ env, ...more } = {}) {
  setTimers({ typingPause: 0 });
  const shell = await openShell({ env: { CLAUDE_ALLOWED_TOOLS: "Bash", CC_SHELL_PREWARM: "off", ...env } });
  const gate = gateIn(shell);
  const question = bashTool(`until [ -e ${gate.path} ]; do sleep 0.02; done`);
  const unsent = () => readFileSync(`${shell.directory}/unsent`, "utf8").split("\0");
  return { shell, gate, question, unsent, turn: shell.start(question, { ...AT_PROMPT, ...more }) };
}

describe.each(["warm", "cold", "sdk"])("%s", (engine) => {
  test(
    "a line reaches claude within the turn, and is part of that exchange",
    { tags: [engine === "sdk" ? "real-only" : "real"] },
    async () => {
      const env = { CC_SHELL_ENGINE: engine, NODE_PATH: `${REPO}/.cache/sdk/node_modules` };
      const { shell, gate, question, turn } = await duringTool({ env });
      await waitUntil(() => turn.seen.stderr.includes("type to steer"));
      await turn.type("the other too\r");
      gate.open();
      expect(await turn.finished).toMatchObject({ status: 0, reply: "echo: the other too" });
      expect(turn.holdsKeyboard()).toBe(false);
      expect((await shell.json("/cost")).turns).toHaveLength(1);
      expect(await shell.answer("/log")).toContain("> the other too");
      expect(await shell.json("/undo")).toMatchObject({ question });
    },
  );
});

test("a line that comes after the last tool is the next question", { tags: ["real"] }, async () => {
  const { shell, gate, turn } = await duringTool();
  const answering = `${gate.path}-answer`;
  await turn.type(`%pause ${answering}\r`);
  gate.open();
  await waitUntil(() => existsSync(`${answering}.waiting`));
  await turn.type("too late\r");
  shell.write(answering, "");
  expect(await turn.finished).toMatchObject({ status: 0, reply: "echo: too late" });
  expect(await shell.json("/undo")).toMatchObject({ question: "too late" });
});

test("what was typed before the row, words with no Enter, and a command are left for the command line", async () => {
  const { shell, gate, turn, unsent } = await duringTool({ typedAhead: "/diff\n" });
  await turn.type("it's\r");
  gate.open();
  await turn.finished;
  expect(unsent()).toEqual(["? /diff it's ", "ask '/diff it'\\''s '", ""]);
  expect(requestsWith(shell, "/diff")).toEqual([]);
});

test("after an interrupt, a line that claude had not taken is never sent", async () => {
  const { shell, turn, unsent } = await duringTool();
  await turn.type("never mind\rand");
  turn.interrupt();
  expect(await turn.finished).toMatchObject({ status: 130 });
  expect(unsent()[0]).toBe("? never mind and");
  expect((await historyOf(shell)).join()).not.toContain("never mind");
});

test.each([
  ["no tool call", '%say "no tool"', {}],
  ["a pager", bashTool("true"), { terminal: { stdoutIsTerminal: false } }],
  ["a script", bashTool("true"), { interactive: false }],
  ["a sourced file", bashTool("true"), { commandLine: { text: ". ./script", before: 0 } }],
  ["a dumb terminal", bashTool("true"), { terminal: { dumb: true } }],
])("with %s the keyboard is left alone", async (_, question, more) => {
  const shell = await openShell({ env: { CC_SHELL_PREWARM: "off" } });
  expect(await shell.ask(question, { ...AT_PROMPT, typedAhead: "ls", ...more })).toMatchObject({ status: 0 });
  expect(existsSync(`${shell.directory}/unsent`)).toBe(false);
});
