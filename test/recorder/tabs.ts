import { existsSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { createSandbox, REPO } from "../support/sandbox.mjs";
import { dialectOf, loadLine, openTab, programOf, recordLine, writeRc } from "../support/tab.mjs";

const OTHER_RELEASES = ["old-shells/bin/zsh", "old-shells/bin/bash", "new-fish/bin/fish"]
  .map((path) => join(REPO, ".cache", path))
  .filter((path) => process.env.TEST_FULL && existsSync(path));

export const SHELLS = ["zsh", "bash", "fish", ...OTHER_RELEASES];
/** For what the recorder does by itself, whichever shell it runs. */
export const ANY_SHELL = process.env.TEST_FULL ? SHELLS : ["bash"];

/** A sandbox whose tabs are closed at the end of the test, and must then leave nothing behind. */
export async function openDesk(shell, claude = "mock") {
  const sandbox = await createSandbox({ claude, env: { CC_SHELL_PREWARM: "off", CC_SHELL_CONTEXT: "never" } });
  const dialect = dialectOf(shell);
  if (dialect !== "bash") symlinkSync(programOf(shell), sandbox.path("bin", dialect));
  const tabs = [];
  onTestFinished(async () => {
    await Promise.all(tabs.map((tab) => tab.close()));
    await sandbox.close();
  });
  return {
    sandbox,
    dialect,
    writeRc: (...lines) => writeRc(sandbox, dialect, ...lines),
    open(command = [shell], env = {}) {
      tabs.push(openTab(sandbox, command, env));
      return tabs.at(-1);
    },
    read: (name) => readFileSync(sandbox.path("home", name), "utf8"),
    write: (name, text) => writeFileSync(sandbox.path("home", name), text, { mode: 0o755 }),
  };
}

/** `before` are lines of the rc file. Resolves at the first prompt. */
export async function openRecorded(shell, ...before) {
  const desk = await openDesk(shell);
  desk.writeRc(...before, recordLine(desk.dialect), loadLine(desk.dialect));
  const tab = desk.open();
  await tab.prompt();
  return { ...desk, tab };
}

/** What a question about the last command would carry of its output, or else why it would carry none. */
export async function lastOutput(tab) {
  const shown = await tab.run("ask /last");
  return /^Its output:\n([^]*)\n<\/terminal>/m.exec(shown)?.[1] ?? shown;
}

/** The parent of the shell that has the prompt. */
export const parentOf = (tab) => tab.run(`sh -c 'ps -o args= -p $(ps -o ppid= -p $PPID)'`);
