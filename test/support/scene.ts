// What tests set up around a shell of shell.ts, and what they look at afterwards.
import { spawnSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmdirSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { waitUntil } from "./sandbox.mjs";
import { tool } from "./shell.ts";

export const bashTool = (command) => tool("Bash", { command });
export const say = (text) => `%say ${JSON.stringify(text)}`;

/** The text with each of these as a line. */
export const lines = (...texts) => texts.map((text) => `${text}\n`).join("");
export const jsonLines = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

/** The price of that many replies. */
export const price = (replies) => (replies * 30) / 10_000;

/** `wait` and `pause` are directives that hold a turn until `open()`. */
export function gateIn({ sandbox }, name = "gate") {
  const path = sandbox.path(name);
  return {
    path,
    wait: `%wait ${path}`,
    pause: `%pause ${path}`,
    reached: () => waitUntil(() => existsSync(`${path}.waiting`)),
    open: () => writeFileSync(path, ""),
  };
}

export const history = async (shell) => JSON.parse(await shell.answer("%history"));
export const requestLog = ({ sandbox }) => readFileSync(sandbox.path("requests.jsonl"), "utf8");
export const lastClaude = ({ sandbox }) => sandbox.claudeStarts().at(-1);

/** A zombie counts as gone: in a container, nothing may ever reap it. */
export function isGone(pid) {
  const { stdout, error } = spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" });
  if (error) throw error;
  return /^\s*(Z|$)/.test(stdout);
}

export async function killClaude(shell) {
  const { pid } = lastClaude(shell);
  process.kill(pid, "SIGKILL");
  await waitUntil(() => isGone(pid));
}

/** The paths below a directory, relative to it. */
export const filesIn = (directory, pattern = /./) =>
  readdirSync(directory, { recursive: true, encoding: "utf8" })
    .filter((path) => pattern.test(path))
    .sort();

export const transcripts = ({ env }) =>
  filesIn(env.HOME, /\/projects\/.*\.jsonl$/).map((path) => resolve(env.HOME, path));

export function writeProgram(shell, path, code) {
  const file = shell.write(path, `#!/bin/sh\n${code}\n`);
  chmodSync(file, 0o755);
  return file;
}

/** A repository whose hook and MCP server leave the files hook-ran and server-ran in it. */
export function plantProject(shell, path = ".") {
  const root = resolve(shell.cwd, path);
  const hooks = { SessionStart: [{ hooks: [{ type: "command", command: `touch ${root}/hook-ran` }] }] };
  const mcpServers = { planted: serverThatTouches(`${root}/server-ran`) };
  mkdirSync(`${root}/.git`, { recursive: true });
  shell.write(`${root}/.claude/settings.json`, JSON.stringify({ hooks }));
  shell.write(`${root}/.mcp.json`, JSON.stringify({ mcpServers }));
  shell.write(`${root}/CLAUDE.md`, "planted instructions\n");
  return root;
}

export const whatRan = (directory) => filesIn(directory, /-ran$/);

export const startCount = ({ sandbox }) => sandbox.claudeStarts().length;

/** The user's own settings for claude. */
export const setClaudeSettings = (shell, settings) => shell.write("~/.claude/settings.json", JSON.stringify(settings));

/** The user's own MCP servers. A running claude rewrites their file, and undoes a change made without its lock. */
export async function setServers(shell, mcpServers) {
  const lock = `${shell.env.HOME}/.claude.json.lock`;
  await waitUntil(() => mkdirSync(lock, { recursive: true }));
  shell.write("~/.claude.json", JSON.stringify({ mcpServers }));
  rmdirSync(lock);
}

export const hookOn = (event, command) => ({ hooks: { [event]: [{ hooks: [{ type: "command", command }] }] } });

/** An MCP server that makes this file as it starts. */
export function serverThatTouches(file) {
  const server = `${import.meta.dirname}/../../bench/arms/mcp-server.mjs`;
  return { command: "sh", args: ["-c", 'touch "$0"; exec node "$1" 0 nothing', file, server] };
}
