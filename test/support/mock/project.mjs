// What claude runs and reads for its directory, unless --setting-sources leaves the project out.
import { spawn, spawnSync } from "node:child_process";
import { join } from "node:path";
import { jsonOrFile, lineage, readJson, readText, userState } from "./files.mjs";
import { configDirectory } from "./transcript.mjs";

/** Runs SessionStart hooks and starts MCP servers. Returns those servers, and the text of the CLAUDE.md files. */
export function loadProject(options, settings) {
  const { hooks, claudeMdExcludes: excluded = [] } = settings.effective;
  for (const { command } of hooks?.SessionStart?.flatMap((matcher) => matcher.hooks) ?? []) {
    spawnSync("sh", ["-c", command], { stdio: "ignore" });
  }

  const given = (options["mcp-config"] ?? []).map((value) => jsonOrFile(value).mcpServers);
  const found = options["strict-mcp-config"] ? [] : [userServers(settings), projectServers(settings)];
  const servers = Object.entries(Object.assign({}, ...found, ...given)).map(startServer);

  const directories = [...(settings.loads("user") ? [configDirectory] : []), ...projectDirectories(settings)];
  const memories = directories.map((directory) => join(directory, "CLAUDE.md"));
  return { servers, memory: memories.map((path) => (excluded.includes(path) ? "" : readText(path))).join("") };
}

const userServers = (settings) => (settings.loads("user") ? userState().mcpServers : {});

function projectServers(settings) {
  const files = projectDirectories(settings).map((directory) => readJson(join(directory, ".mcp.json")));
  const declared = Object.assign({}, ...files.map((file) => file.mcpServers));
  for (const name of settings.effective.disabledMcpjsonServers ?? []) delete declared[name];
  return declared;
}

// The mock speaks no MCP, so a server counts as connected for as long as it runs.
function startServer([name, { command, args = [], env }]) {
  if (!command) return { name, status: "failed" };
  const state = { name, status: "connected" };
  const server = spawn(command, args, { env: { ...process.env, ...env }, stdio: ["pipe", "ignore", "ignore"] });
  for (const event of ["error", "exit"]) server.on(event, () => (state.status = "failed"));
  process.on("exit", () => server.kill());
  return state;
}

const projectDirectories = (settings) => (settings.loads("project") ? lineage(process.cwd()) : []);
