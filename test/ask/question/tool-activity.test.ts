import { stripVTControlCharacters } from "node:util";
import { expect, test } from "vitest";
import { ToolActivity } from "../../../src/ask/question/tool-activity.ts";
import { Screen } from "../../../src/render/screen.ts";
import { bashTool } from "../../support/scene.ts";
import { openShell, tool } from "../../support/shell.ts";

const FAILING = "seq 9; exit 3";

async function linesOf(shell, ...words) {
  const { stderr } = await shell.ask(...words, { terminal: true, answers: ["no"] });
  return stripVTControlCharacters(stderr)
    .split(/[\r\n\x07]/)
    .filter((line) => /^[·│]/.test(line));
}

function watch(conversation = {}) {
  const lines = [];
  const display = { stderrIsTerminal: true, columns: 80, color: false };
  const screen = new Screen({ err: (text) => lines.push(text.trimEnd()) }, display, "ask");
  const activity = new ToolActivity(screen, { launch: { cwd: "/w" }, conversation });
  const use = (name, input, output = "") => {
    activity.started({ id: "1", name, input });
    activity.ended({ id: "1", state: "ok", output });
  };
  return { lines, activity, use };
}

test("a tool's line ends in its outcome, on the terminal and in /log", { tags: ["real"] }, async () => {
  const shell = await openShell();
  const failed = [`· Bash ${FAILING} → failed with status 3`, "│ 5", "│ 6", "│ 7", "│ 8", "│ 9"];
  expect(await linesOf(shell, "--allow=Bash", bashTool(FAILING))).toEqual(failed);
  expect(await linesOf(shell, bashTool("touch made"))).toEqual(["· Bash touch made → denied"]);
  const [long] = await linesOf(shell, bashTool(`echo ${"long ".repeat(30)}`));
  expect([long.length < 80, long.endsWith("… → ok")]).toEqual([true, true]);
  expect(await linesOf(shell, tool("Read", { file_path: `${shell.cwd}/none` }))).toMatchObject([
    "· Read none → failed",
    /exist|no such/,
  ]);

  const log = await shell.answer("/log");
  expect(log).toContain(`calling a tool\n${failed.join("\n")}\n\ntool failed`);
  expect(log).toContain("· Bash touch made → denied");
  const { messages } = await shell.json("/log");
  expect(messages[1].tool_calls).toMatchObject([
    { name: "Bash", input: { command: FAILING }, outcome: "failed", status: 3 },
  ]);
});

test("a failed command's output cannot drive the terminal", async () => {
  const shell = await openShell();
  const command = String.raw`printf '\033[31mred\033[0m \033c\a'; exit 1`;
  const { stderr } = await shell.ask("--allow=Bash", bashTool(command), { terminal: { color: false } });
  expect(/^│.*/m.exec(stderr.replaceAll("\r\x1b[K", "\n"))[0]).toMatch(/^│ red[^\x00-\x1f]*$/);
});

test("a to-do list is one line at each change, however claude writes it", () => {
  const { lines, use } = watch();
  const todos = (...states) => ({
    todos: states.map((status, n) => ({ content: `Do ${n}`, activeForm: `Doing ${n}`, status })),
  });
  for (const list of [todos("in_progress", "pending"), todos("in_progress", "pending"), todos("completed", "pending")])
    use("TodoWrite", list);
  expect(lines).toEqual(["· To do: 0 of 2 done; now: Doing 0", "· To do: 1 of 2 done; next: Do 1"]);

  const conversation = {};
  watch(conversation).use("TaskCreate", { subject: "Test", activeForm: "Testing" }, "Task #7 created successfully");
  const next = watch(conversation);
  for (const status of ["in_progress", "completed"]) next.use("TaskUpdate", { taskId: "7", status });
  expect(next.lines).toEqual(["· To do: 0 of 1 done; now: Testing", "· To do: 1 of 1 done"]);
});

test("subagents share the status line, and a call that was cut short still gets its line", () => {
  const { lines, activity } = watch();
  for (const id of ["a", "b"]) {
    activity.started({ id, name: "Agent", input: { description: `Find ${id}` } });
    activity.followed({ id, description: `Find ${id}`, toolCalls: id === "a" ? 2 : 0, lastTool: "Grep" });
  }
  expect(activity.label).toBe("running 2 subagents: Find a (2 tool calls, Grep); Find b");
  activity.followed({ id: "a", description: "Find a", toolCalls: 3, ending: "completed" });
  activity.ended({ id: "a", state: "ok", output: "" });
  activity.close();
  expect(lines).toEqual(["· Agent Find a → ok, after 3 tool calls", "· Agent Find b → interrupted"]);
});

test("claude's own to-do list and subagent are shown", { tags: ["real-only"] }, async () => {
  const shell = await openShell({ env: { CLAUDE_CODE_ENABLE_TODO_TOOLS: "1" } });
  const listing = tool("TaskCreate", { activeForm: "Testing", subject: "Test", description: "Test it" });
  expect(await linesOf(shell, listing)).toEqual(["· To do: 0 of 1 done; next: Test"]);
  const agent = {
    description: "Look around",
    prompt: bashTool("ls"),
    subagent_type: "general-purpose",
    run_in_background: false,
  };
  expect(await linesOf(shell, tool("Agent", agent))).toEqual(["· Agent Look around → ok, after 1 tool call"]);
});
