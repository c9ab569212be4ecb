// An MCP server on stdio that has one tool and is slow to start. Usage: mcp-server.mjs START_MS TOOL_NAME
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";

const [startMs, name] = process.argv.slice(2);

/** @type {Record<string, (params: { protocolVersion?: string }) => object>} */
const METHODS = {
  initialize: ({ protocolVersion }) => ({
    protocolVersion,
    capabilities: { tools: {} },
    serverInfo: { name: "bench", version: "1" },
  }),
  ping: () => ({}),
  "tools/list": () => ({ tools: [{ name, description: "Does nothing.", inputSchema: { type: "object" } }] }),
  "tools/call": () => ({ content: [] }),
};

// Node's own start counts, so that the wait is the same on every machine.
await sleep(Math.max(0, Number(startMs) - performance.now()));
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params } = JSON.parse(line);
  if (id === undefined) continue;
  const result = METHODS[method]?.(params);
  const reply = result ? { result } : { error: { code: -32601, message: "Method not found" } };
  console.log(JSON.stringify({ jsonrpc: "2.0", id, ...reply }));
}
