// What claude loads from its directory, unless --setting-sources leaves the project out.
import { spawn, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { isOld } from "./release.mjs";
import { configDirectory } from "./transcript.mjs";

/** Runs SessionStart hooks and starts MCP servers. Returns the text of the CLAUDE.md files. */
export function loadProject(options) {
  const sources = sourcesOf(options);
  for (const source of sources) {
    const hooks = readJson(FILES[source]).hooks?.SessionStart?.flatMap((matcher) => matcher.hooks) ?? [];
    for (const { command } of hooks) spawnSync("sh", ["-c", command], { stdio: "ignore" });
  }

  const configs = (options["mcp-config"] ?? []).map((value) =>
    value[0] === "{" ? JSON.parse(value) : readJson(value),
  );
  const { disabledMcpjsonServers: disabled = [], claudeMdExcludes: excluded = [] } = settingsOf(options);
  const projects = sources.includes("project") && !options["strict-mcp-config"] ? lineage(process.cwd()) : [];
  const declared = Object.assign({}, ...projects.map((directory) => readJson(join(directory, ".mcp.json")).mcpServers));
  for (const name of disabled) delete declared[name];
  [...configs.map((config) => config.mcpServers ?? {}), declared].flatMap(Object.values).forEach(startServer);

  const directories = [
    ...(sources.includes("user") ? [configDirectory] : []),
    ...(sources.includes("project") ? lineage(process.cwd()) : []),
  ];
  const memories = directories.map((directory) => join(directory, "CLAUDE.md"));
  return memories.map((path) => (excluded.includes(path) ? "" : readText(path))).join("");
}

/** The model that claude starts with. */
export function modelOf(options) {
  const fallback = isOld ? undefined : process.env.ANTHROPIC_DEFAULT_MODEL;
  return options.model ?? process.env.ANTHROPIC_MODEL ?? settingsOf(options).model ?? fallback;
}

const sourcesOf = (options) => (options["setting-sources"] ?? "user,project,local").split(",").filter(Boolean);
const FILES = {
  user: join(configDirectory, "settings.json"),
  project: ".claude/settings.json",
  local: ".claude/settings.local.json",
};

function settingsOf(options) {
  const given = options.settings?.[0] === "{" ? JSON.parse(options.settings) : readJson(options.settings ?? "");
  return Object.assign({}, ...sourcesOf(options).map((source) => readJson(FILES[source])), given);
}

function startServer({ command, args = [], env }) {
  const server = spawn(command, args, { env: { ...process.env, ...env }, stdio: ["pipe", "ignore", "ignore"] });
  server.on("error", () => {});
  process.on("exit", () => server.kill());
}

const lineage = (directory) => (directory === "/" ? [directory] : [...lineage(dirname(directory)), directory]);
const readText = (path) => (existsSync(path) ? new TextDecoder().decode(readFileSync(path)) : "");
const readJson = (path) => JSON.parse(readText(path) || "{}");
