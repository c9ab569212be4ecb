// A user at an interactive prompt, whose terminal is played.
import { onTestFinished, vi } from "vitest";
import * as terminal from "../../src/context/output.ts";
import { openShell, tool } from "./shell.ts";

/** Until the test ends, `read` gives the output of each command. */
export function playTerminal(read) {
  const spy = vi.spyOn(terminal, "readScrollback").mockResolvedValue(read);
  onTestFinished(() => spy.mockRestore());
}

export const ownTool = (name, input = {}) => tool(`mcp__cc-shell__${name}`, input);

export async function openPrompt(context = "always") {
  const shell = await openShell();
  Object.assign(shell.variables, { CC_SHELL_CONTEXT: context, CC_SHELL_PREWARM: "off" });
  const lines = [];
  const outputs = new Map();
  playTerminal(({ line }) => ({ text: outputs.get(line) ?? "" }));
  const enter = (line, status = 0, more = {}) =>
    lines.push({ line, status, number: lines.length + 1, seconds: 1.5, directory: shell.cwd, ...more });
  const fields = (text) => ({
    terminal: { color: false },
    interactive: true,
    editable: true,
    // As a shell does, which sends only its last lines.
    lines: lines.slice(-60),
    commandLine: { text, before: 0, direct: true, afterPrivate: false },
  });
  return {
    shell,
    /** An empty line stands for a private one. */
    run(line, status = 0, output = "") {
      enter(line, status);
      outputs.set(line, output);
    },
    /** Takes what `shell.ask` takes, and `line` for the whole line that was typed. */
    async ask(...words) {
      const { line = "ask something", ...more } = typeof words.at(-1) === "object" ? words.pop() : {};
      const outcome = await shell.ask(...words, { ...fields(line), ...more });
      enter(line, outcome.status, { asked: true });
      return outcome;
    },
    /** What the shell sends at the prompt after the one that had a handed command. */
    ran: (more = {}) => shell.ask({ ...fields(""), op: "ran", ...more }),
  };
}

/** The blocks of the last message to the API that came from the user, or from a tool. */
export const lastSent = ({ sandbox }) =>
  sandbox
    .apiRequests()
    .at(-1)
    .messages.findLast(({ role }) => role === "user").content;

/** Our notes in the last question; empty if it had none. */
export const lastBriefing = (shell) =>
  [lastSent(shell)].flat().findLast(({ text }) => text?.includes("From cc-shell:"))?.text ?? "";

export function lastToolResult(shell) {
  const { content } = lastSent(shell).find(({ type }) => type === "tool_result");
  return typeof content === "string" ? content : content.map(({ text }) => text).join("");
}
