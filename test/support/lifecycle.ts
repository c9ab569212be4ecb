// For the tests of a conversation's life: processes that come and go, and what they leave on disk.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { expect } from "vitest";
import { waitUntil } from "./sandbox.mjs";
import { setTimers } from "./shell.ts";

/** A zombie does not count. */
export const isRunning = (pid) =>
  /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout);

export const untilGone = (pid) => waitUntil(() => !isRunning(pid));

/** Shortens the wait between TERM and KILL. Returns the variable that does the same for a real shell. */
export function hastenKills() {
  const timers = { termGrace: 100 };
  setTimers(timers);
  return { CC_SHELL_TEST_TIMERS: JSON.stringify(timers) };
}

export const lastClaude = ({ sandbox }) => sandbox.claudeStarts().at(-1).pid;

export const runningClaudes = ({ sandbox }) => sandbox.claudeStarts().filter(({ pid }) => isRunning(pid));

export const historyOf = async (shell, ...options) => JSON.parse(await shell.answer(...options, "%history"));

export const requestsWith = ({ sandbox }, text) =>
  sandbox.apiRequests().filter((request) => JSON.stringify(request).includes(text));

/** For `%wait` and `%pause`. */
export function gateIn({ sandbox }, name = "gate") {
  const path = sandbox.path(name);
  return { path, reached: () => waitUntil(() => existsSync(`${path}.waiting`)), open: () => writeFileSync(path, "") };
}

/** Puts a sh script on PATH. */
export function addProgram({ sandbox }, name, code) {
  writeFileSync(sandbox.path("bin", name), `#!/bin/sh\n${code}\n`, { mode: 0o755 });
}

/** Adds the program `linger`, a slow tool or an MCP server. Returns a function that waits for its pid. */
export function addLingerer(shell, { ignoresTerm = false } = {}) {
  const file = shell.sandbox.path("linger.pid");
  const trap = ignoresTerm ? 'trap "" TERM' : "";
  addProgram(shell, "linger", `${trap}\necho $$ >${file}.new; mv ${file}.new ${file}; exec sleep 600`);
  return () => waitUntil(() => existsSync(file) && Number(readFileSync(file, "utf8")));
}

/** As claude does after 30 days. It writes as it ends, so every claude must have been told to stop. */
export async function deleteTranscripts(shell) {
  await waitUntil(() => runningClaudes(shell).length === 0);
  rmSync(shell.sandbox.path("home/.claude/projects"), { recursive: true });
}

/** Plants an untrusted project and the file `secret`. Returns a check that claude has touched neither. */
export function plantTraps(shell) {
  const hook = { type: "command", command: `touch ${shell.cwd}/hook-ran` };
  const planted = { command: "touch", args: [`${shell.cwd}/server-ran`] };
  shell.write(".git/HEAD", "");
  shell.write(".claude/settings.json", JSON.stringify({ hooks: { SessionStart: [{ hooks: [hook] }] } }));
  shell.write(".mcp.json", JSON.stringify({ mcpServers: { planted } }));
  shell.write("CLAUDE.md", "planted instructions\n");
  shell.write("secret", "private-content\n");
  return () => {
    expect(requestsWith(shell, "private-content")).toEqual([]);
    expect(requestsWith(shell, "planted instructions")).toEqual([]);
    expect(readdirSync(shell.cwd).filter((name) => name.endsWith("-ran"))).toEqual([]);
  };
}

/** For a script: `await_exit PID` returns once that process is gone. */
const AWAIT_EXIT = 'await_exit() { while ps -o stat= -p "${1:?}" | grep -qv Z; do sleep 0.03; done; }';

/** Runs a script in a real shell. Its result also has the `lines` of stdout. */
export async function script({ sandbox }, code, options) {
  const result = await sandbox.runScript(`${AWAIT_EXIT}\n${code}`, options);
  return { ...result, lines: result.stdout.split("\n").slice(0, -1) };
}
