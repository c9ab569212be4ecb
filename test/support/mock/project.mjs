// What claude loads from its directory, unless --setting-sources leaves the project out.
import { spawn, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { configDirectory } from "./transcript.mjs";

/** Runs SessionStart hooks and starts MCP servers. Returns the text of the CLAUDE.md files. */
export function loadProject(options) {
  const sources = (options["setting-sources"] ?? "user,project,local").split(",");
  const settingsFiles = {
    user: join(configDirectory, "settings.json"),
    project: ".claude/settings.json",
    local: ".claude/settings.local.json",
  };
  for (const source of sources.filter(Boolean)) {
    const hooks = readJson(settingsFiles[source]).hooks?.SessionStart?.flatMap((matcher) => matcher.hooks) ?? [];
    for (const { command } of hooks) spawnSync("sh", ["-c", command], { stdio: "ignore" });
  }

  const configs = (options["mcp-config"] ?? []).map((value) =>
    value[0] === "{" ? JSON.parse(value) : readJson(value),
  );
  if (sources.includes("project") && !options["strict-mcp-config"]) configs.push(readJson(".mcp.json"));
  configs.flatMap((config) => Object.values(config.mcpServers ?? {})).forEach(startServer);

  const directories = [
    ...(sources.includes("user") ? [configDirectory] : []),
    ...(sources.includes("project") ? lineage(process.cwd()) : []),
  ];
  return directories.map((directory) => readText(join(directory, "CLAUDE.md"))).join("");
}

function startServer({ command, args = [], env }) {
  const server = spawn(command, args, { env: { ...process.env, ...env }, stdio: ["pipe", "ignore", "ignore"] });
  server.on("error", () => {});
  process.on("exit", () => server.kill());
}

const lineage = (directory) => (directory === "/" ? [directory] : [...lineage(dirname(directory)), directory]);
const readText = (path) => (existsSync(path) ? readFileSync(path, "utf8") : "");
const readJson = (path) => JSON.parse(readText(path) || "{}");
