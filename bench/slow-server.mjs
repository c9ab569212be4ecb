import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { benchPath } from "./lab.mjs";

/** @import { Sandbox } from "../test/support/sandbox.mjs" */

export const SERVER_START_MS = 1500;
const [SERVER, TOOL] = ["slow", "nothing"];

/**
 * In claude's user scope, so that it starts in every folder, trusted or not.
 * @param {Sandbox} sandbox
 */
export function addSlowServer(sandbox) {
  const args = [benchPath("arms/mcp-server.mjs"), String(SERVER_START_MS), TOOL];
  const mcpServers = { [SERVER]: { type: "stdio", command: process.execPath, args } };
  writeFileSync(sandbox.path("home/.claude.json"), JSON.stringify({ mcpServers }));
}

/**
 * An enabled plugin with a skill and a hook, and a subscription's login in place of the key.
 * @param {Sandbox} sandbox
 */
export function addPluginAndLogin(sandbox) {
  const root = sandbox.path("home/market");
  const hooks = { UserPromptSubmit: [{ hooks: [{ type: "command", command: "true" }] }] };
  const files = {
    ".claude-plugin/marketplace.json": {
      name: "market",
      owner: { name: "bench" },
      plugins: [{ name: "aid", source: "./aid" }],
    },
    "aid/.claude-plugin/plugin.json": { name: "aid", version: "1.0.0" },
    "aid/hooks/hooks.json": { hooks },
    "aid/skills/tidy/SKILL.md": "---\nname: tidy\ndescription: Tidies a folder\n---\nTidy up.\n",
    "../.claude/.credentials.json": {
      claudeAiOauth: {
        accessToken: "dummy",
        expiresAt: Date.now() + 86_400_000,
        scopes: ["user:inference", "user:profile"],
        subscriptionType: "max",
      },
    },
  };
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), typeof content === "string" ? content : JSON.stringify(content));
  }
  delete sandbox.env.ANTHROPIC_API_KEY;
  for (const args of [
    ["marketplace", "add", root],
    ["install", "aid@market"],
  ])
    execFileSync("claude", ["plugin", ...args], { env: sandbox.env, cwd: root, stdio: "ignore" });
}

/**
 * A claude without the server would answer sooner. A lean question has no tools at all.
 * @param {Sandbox} sandbox One that keeps logs.
 */
export function expectServersTool(sandbox) {
  const requests = readFileSync(sandbox.path("requests.jsonl"), "utf8").split("\n").filter(Boolean);
  const withTools = requests.filter((request) => JSON.parse(request).tools?.length);
  const lacking = withTools.filter((request) => !offersTool(request));
  if (withTools.length === 0) throw new Error("no request to the API had tools");
  if (lacking.length > 0)
    throw new Error(`${lacking.length} of ${withTools.length} requests to the API knew nothing of the MCP server`);
}

/**
 * claude names an MCP tool only in a message, and until then says that its server is still connecting.
 * @param {string} request
 */
function offersTool(request) {
  return request.includes(`mcp__${SERVER}__${TOOL}`) || request.includes("MCP servers are still connecting");
}
