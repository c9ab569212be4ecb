// For the tests of a conversation's life: processes that come and go, and what they leave on disk.
import { existsSync, readFileSync, rmSync } from "node:fs";
import { expect } from "vitest";
import { waitUntil } from "./sandbox.mjs";
import { isGone, plantProject, requestLog, whatRan, writeProgram } from "./scene.ts";
import { setTimers } from "./shell.ts";

export const isRunning = (pid) => !isGone(pid);

export const untilGone = (pid) => waitUntil(() => isGone(pid));

/** Shortens the wait between TERM and KILL. Returns the variable that does the same for a real shell. */
export function hastenKills() {
  const timers = { termGrace: 100 };
  setTimers(timers);
  return { CC_SHELL_TEST_TIMERS: JSON.stringify(timers) };
}

export const runningClaudes = ({ sandbox }) => sandbox.claudeStarts().filter(({ pid }) => isRunning(pid));

export const historyOf = async (shell, ...options) => JSON.parse(await shell.answer(...options, "%history"));

export const requestsWith = ({ sandbox }, text) =>
  sandbox.apiRequests().filter((request) => JSON.stringify(request).includes(text));

/** Adds the program `linger`, a slow tool or an MCP server. Returns a function that waits for its pid. */
export function addLingerer(shell, { ignoresTerm = false } = {}) {
  const file = shell.sandbox.path("linger.pid");
  const trap = ignoresTerm ? 'trap "" TERM' : "";
  writeProgram(
    shell,
    shell.sandbox.path("bin/linger"),
    `${trap}\necho $$ >${file}.new; mv ${file}.new ${file}; exec sleep 600`,
  );
  return () => waitUntil(() => existsSync(file) && Number(readFileSync(file, "utf8")));
}

/** As claude does after 30 days. It writes as it ends, so every claude must have been told to stop. */
export async function deleteTranscripts(shell) {
  await waitUntil(() => runningClaudes(shell).length === 0);
  rmSync(shell.sandbox.path("home/.claude/projects"), { recursive: true });
}

/** Plants an untrusted project and the file `secret`. Returns a check that claude has touched neither. */
export function plantTraps(shell) {
  const root = plantProject(shell);
  shell.write("secret", "private-content\n");
  return () => {
    expect(requestLog(shell)).not.toMatch(/private-content|planted instructions/);
    expect(whatRan(root)).toEqual([]);
  };
}

/** For a script: `await_exit PID` returns once that process is gone. */
const AWAIT_EXIT = 'await_exit() { while ps -o stat= -p "${1:?}" | grep -qv Z; do sleep 0.03; done; }';

/** Runs a script in a real shell. Its result also has the `lines` of stdout. */
export async function script({ sandbox }, code, options) {
  const result = await sandbox.runScript(`${AWAIT_EXIT}\n${code}`, options);
  return { ...result, lines: result.stdout.split("\n").slice(0, -1) };
}
