import { readFileSync, writeFileSync } from "node:fs";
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
 * A claude that did not wait for the server would answer sooner, without its tool. A lean question has no tools at all.
 * @param {Sandbox} sandbox One that keeps logs.
 */
export function expectServersTool(sandbox) {
  const requests = readFileSync(sandbox.path("requests.jsonl"), "utf8").split("\n").filter(Boolean);
  const withTools = requests.filter((request) => JSON.parse(request).tools?.length);
  const lacking = withTools.filter((request) => !offersTool(request));
  if (withTools.length === 0) throw new Error("no request to the API had tools");
  if (lacking.length > 0)
    throw new Error(`${lacking.length} of ${withTools.length} requests to the API lacked the MCP server's tool`);
}

/**
 * Newer releases name an MCP tool only in a message, which a resumed conversation repeats whether or not it still holds.
 * @param {string} request
 */
function offersTool(request) {
  return (
    request.includes(`mcp__${SERVER}__${TOOL}`) &&
    !/MCP servers are still connecting|tools are no longer available/.test(request)
  );
}
