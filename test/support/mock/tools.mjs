import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { randomUuid } from "../model/uuid.mjs";
import { decide, rulesIn } from "./permissions.mjs";
import { PLAN_TOOLS, withPlan } from "./plan-mode.mjs";
import { shellSetup } from "./shell-setup.mjs";

// Found at the start, since settings can change PATH.
const BASH =
  process.env.PATH?.split(":")
    .map((directory) => join(directory, "bash"))
    .find(existsSync) ?? "/bin/bash";

const TOOLS = {
  Bash: (input, turn, id) =>
    input.run_in_background ? runInBackground(input, turn.session, id) : run(input, turn.signal),
  Read: ({ file_path }) =>
    readFileSync(file_path, "utf8")
      .split("\n")
      .map((line, index) => `${index + 1}\t${line}`)
      .join("\n"),
  async Write({ file_path, content }, turn) {
    await change(file_path, content, turn);
    return `File created successfully at: ${resolve(file_path)}`;
  },
  async Edit({ file_path, old_string, new_string }, turn) {
    const before = readFileSync(file_path, "utf8");
    if (!before.includes(old_string)) throw new Error("String to replace not found in file.");
    await change(
      file_path,
      before.replace(old_string, () => new_string),
      turn,
    );
    return `The file ${resolve(file_path)} has been updated successfully.`;
  },
  ...PLAN_TOOLS,
  AskUserQuestion({ answers = {} }) {
    const pairs = Object.entries(answers).map(([question, answer]) => `"${question}"="${answer}"`);
    return `User has answered your questions: ${pairs.join(", ")}. You can now continue with the user's answers in mind.`;
  },
  async StructuredOutput(input, turn) {
    const { fromJSONSchema } = await import("zod");
    const { error } = fromJSONSchema(JSON.parse(turn.session.options["json-schema"])).safeParse(input);
    if (error) throw new Error(`Output does not match required schema: ${error.issues[0].message}`);
    turn.structuredOutput = input;
    return "Structured output provided successfully";
  },
};

export function toolNames({ options, hostServers }) {
  const chosen = rulesIn(options.tools ?? ["default"]);
  return [...Object.keys(TOOLS), ...hostServers.tools.keys()].filter((name) => {
    if (name === "StructuredOutput") return "json-schema" in options;
    if (rulesIn(options.disallowedTools).includes(name)) return false;
    return chosen.includes("default") || chosen.includes(name);
  });
}

/** Resolves to the `tool_result` block for a `tool_use` block. */
export async function useTool(call, turn) {
  const { id, name, input } = call;
  const result = (content, is_error) => ({ type: "tool_result", tool_use_id: id, content, is_error });
  if (!toolNames(turn.session).includes(name)) {
    return result(`<tool_use_error>Error: No such tool available: ${name}</tool_use_error>`, true);
  }
  const decision = await decide(turn.session, withPlan(call), turn.signal);
  if (decision.behavior !== "allow") {
    turn.denials.push({ tool_name: name, tool_use_id: id, tool_input: input });
    if (decision.interrupt) turn.interrupt();
    return result(decision.message, true);
  }
  try {
    const given = { ...input, ...decision.updatedInput };
    return result(
      await (TOOLS[name]?.(given, turn, id) ?? turn.session.hostServers.use(name, given, turn.signal)),
      false,
    );
  } catch (error) {
    return result(error.message, true);
  }
}

async function change(path, content, turn) {
  const before = existsSync(path) ? readFileSync(path, "utf8") : undefined;
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  const hunks = before === undefined ? [] : (await import("diff")).structuredPatch("", "", before, content).hunks;
  turn.toolDetails = { type: before === undefined ? "create" : "update", content, structuredPatch: hunks };
}

async function run({ command }, signal) {
  const env = { ...process.env, CLAUDECODE: "1" };
  // A process group of its own, as in claude: killing claude's group does not reach a running tool.
  const options = { env, detached: true, stdio: ["ignore", "pipe", "pipe"] };
  const child = spawn(BASH, ["--norc", "-c", shellSetup() + command], options);
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.setEncoding("utf8").on("data", (text) => (output += text));
  const stop = () => killGroup(child.pid);
  process.on("exit", stop);
  signal?.addEventListener("abort", stop);
  const [status] = await once(child, "close");
  process.off("exit", stop);
  signal?.removeEventListener("abort", stop);
  if (status !== 0) throw new Error(`Exit code ${status ?? 137}\n${output}`.trimEnd());
  return output.trimEnd() || "(Bash completed with no output)";
}

function runInBackground(input, session, tool_use_id) {
  const stopping = new AbortController();
  const task = { task_id: randomUuid().slice(0, 8), task_type: "local_bash", description: input.command };
  const announce = (subtype, fields) => session.emit({ type: "system", subtype, ...fields });
  const announceList = () => announce("background_tasks_changed", { tasks: [...session.tasks.values()] });
  const finish = (status) => {
    session.tasks.delete(task.task_id);
    announce("task_notification", { task_id: task.task_id, tool_use_id, status, summary: task.description });
    announceList();
    if (status === "stopped") return;
    const content = `<task-notification>${task.task_id} ${status}</task-notification>`;
    session.enqueue({ message: { content }, origin: { kind: "task-notification" } });
  };
  session.tasks.set(task.task_id, { ...task, stop: () => stopping.abort() });
  announceList();
  announce("task_started", { ...task, tool_use_id, is_backgrounded: true });
  run(input, stopping.signal).then(
    () => finish("completed"),
    () => finish(stopping.signal.aborted ? "stopped" : "failed"),
  );
  return `Command running in background with ID: ${task.task_id}.`;
}

function killGroup(pid) {
  try {
    process.kill(-pid, "SIGKILL");
  } catch (error) {
    if (error.code !== "ESRCH") throw error;
  }
}
