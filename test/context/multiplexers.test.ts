import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { describeShell, fromPs, inspectShell } from "../../src/context/shell-process.ts";
import { NEVER } from "../../src/system/waiting.ts";
import { waitUntil } from "../support/sandbox.mjs";
import { openPane } from "./panes.ts";

const numbers = (last) => Array.from({ length: last }, (_, n) => n + 1).join("\n");

async function outputOf(pane, line, more = {}) {
  await pane.run(line);
  const question = await pane.ask();
  const reading = await question.read(line, more);
  await question.end();
  return reading;
}

for (const multiplexer of ["tmux", "screen", "zellij"]) {
  describe(multiplexer, multiplexer === "zellij" ? { tags: ["thorough"], skip: !process.env.TEST_ZELLIJ } : {}, () => {
    test.each(["zsh", "bash"])("each command's own output is read in %s", async (shell) => {
      const pane = await openPane(multiplexer, shell);
      const long = "x".repeat(130);
      await pane.run(" echo hidden");
      expect(await outputOf(pane, "true")).toEqual({ text: "" });
      expect(await outputOf(pane, `echo ${long}; echo end`)).toEqual({ text: `${long}\nend` });
      expect(await outputOf(pane, "printf 'a\\nb'")).toEqual({ text: "a\nb" });
      expect(await outputOf(pane, "seq 100")).toEqual({ text: numbers(100) });
      expect(await outputOf(pane, "echo é ❯ 日本")).toEqual({
        text: multiplexer === "screen" ? expect.stringMatching(/^é /) : "é ❯ 日本",
      });

      await pane.run("!seq | tail -1");
      await pane.run("");
      await pane.tmux("send-keys", "-l", " half");
      await waitUntil(async () => (await pane.shown()).includes(" half"));
      await pane.untilPrompt(() => pane.tmux("send-keys", "C-c"));
      await (await pane.ask()).end();
      const again = await pane.ask("ask again");
      expect(await again.read("seq 100 | tail -1", { since: ["ask why", "ask again"] })).toEqual({ text: "100" });
      await again.end();

      await pane.run("seq 2000");
      const late = await pane.ask();
      expect(await late.read("seq 2000")).toHaveProperty("unavailable");
      expect(await late.read("seq 2000", { afterPrivate: false })).toEqual({
        text: expect.stringMatching(/^[\d\n]+\n2000$/),
        partial: true,
      });
    });

    test("a prompt of several rows is left out", async () => {
      const pane = await openPane(multiplexer, "zsh", "PS1=$'\\n┌─ %1~ %(?..failed)\\n❯ '");
      expect(await outputOf(pane, "echo out; false", { prompt: "\n┌─ work \n❯ " })).toEqual({ text: "out" });
    });

    test("the pane that has the focus is not taken for ours", async () => {
      const pane = await openPane(multiplexer, "bash");
      await pane.run("echo $$");
      const ours = await pane.ask();
      const control = (...args) => pane.sandbox.run(multiplexer, args, { env: ours.variables });
      const open = { tmux: ["new-window", "bash"], screen: ["-X", "screen", "bash"], zellij: ["action", "new-tab"] };
      await pane.untilPrompt(() => control(...open[multiplexer]));
      await pane.run("echo $$");
      await pane.ask();
      const allowed = [{ text: String(ours.pid) }];
      if (multiplexer !== "tmux") allowed.push({ unavailable: expect.stringMatching(/focus|out of sight/) });
      expect(allowed).toContainEqual(await ours.read("echo $$"));
    });
  });
}

test("the window that has taken our number in screen is not taken for ours", async () => {
  const pane = await openPane("screen", "bash");
  await pane.run("echo $$");
  const first = await pane.ask();
  await pane.untilPrompt(() => pane.sandbox.run("screen", ["-X", "screen", "bash"], { env: first.variables }));
  await pane.run("echo $$");
  const second = await pane.ask();
  await pane.sandbox.run("screen", ["-p", "1", "-X", "number", "0"], { env: second.variables });
  expect(await second.read("echo $$")).toEqual({ unavailable: expect.stringContaining("WINDOW") });
});

test("the line that is running is read down to the bottom, and a cleared screen from its top", async () => {
  const pane = await openPane("tmux", "zsh");
  const line = "echo out; ask";
  const question = await pane.ask(line);
  await waitUntil(async () => (await pane.shown()).endsWith("out"));
  expect(await question.read(line, { running: true })).toEqual({ text: "out" });
  await question.end();
  const clear = String.raw`printf '\e[H\e[2J\e[3J'; echo out`;
  expect(await outputOf(pane, clear, { afterPrivate: false })).toEqual({ text: "out", partial: true });
});

test("a terminal that only inherited tmux's variables is not read", async () => {
  const pane = await openPane("tmux", "bash");
  const home = (name) => pane.sandbox.path("home", name);
  // zsh's zpty stands for an editor's terminal.
  writeFileSync(home("inner"), "echo $$ >~/starting; mv ~/starting ~/pid; exec cat\n");
  writeFileSync(home("editor"), "zmodload zsh/zpty; zpty inner exec sh ~/inner; read\n");
  await pane.run("echo outer");
  const question = await pane.ask("ask; zsh -f ~/editor");
  await pane.tmux("send-keys", "Enter");
  await waitUntil(() => existsSync(home("pid")));
  const shellPid = Number(readFileSync(home("pid"), "utf8"));
  expect(await question.read("echo outer")).toEqual({ text: "outer" });
  expect(await question.read("echo outer", { shellPid })).toEqual({ unavailable: expect.stringContaining("(zsh)") });
});

test("ps, which macOS goes by, tells the same of a shell", async () => {
  const { pid } = await (await openPane("tmux", "bash")).ask();
  const shell = await inspectShell(pid, NEVER);
  expect(shell).toMatchObject({ name: "bash", host: expect.stringContaining("tmux") });
  expect(describeShell(pid, await fromPs(NEVER))).toEqual(shell);
});
