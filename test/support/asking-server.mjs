// An MCP server whose tool `get` asks the user for a number, and returns the reply.
import { createInterface } from "node:readline";

const requestedSchema = { type: "object", properties: { count: { type: "integer" } }, required: ["count"] };
const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
let call;
for await (const line of createInterface({ input: process.stdin })) {
  const { id, method, params, result } = JSON.parse(line);
  const about = { capabilities: { tools: {} }, serverInfo: { name: "tix", version: "1" } };
  if (method === "initialize") send({ id, result: { protocolVersion: params.protocolVersion, ...about } });
  if (method === "tools/list") send({ id, result: { tools: [{ name: "get", inputSchema: { type: "object" } }] } });
  if (method === "tools/call") {
    call = id;
    send({ id: "asked", method: "elicitation/create", params: { message: "How many?", requestedSchema } });
  }
  if (id === "asked") send({ id: call, result: { content: [{ type: "text", text: JSON.stringify(result) }] } });
}
