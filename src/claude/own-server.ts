// The MCP server that the helper itself is. claude sends its messages as control requests, so it needs no process.
import * as z from "zod/mini";
import { maybe, toolInput } from "./events.ts";

export const OWN_SERVER = "cc-shell";
/** What claude puts before the names of its tools. */
export const OWN_PREFIX = `mcp__${OWN_SERVER}__`;

/** As MCP lists it. */
export interface OwnTool {
  name: string;
  description: string;
  inputSchema: object;
  annotations: { readOnlyHint: boolean };
}

export interface ToolReply {
  text: string;
  isError?: boolean;
  /** It has text that the user did not write. */
  holdsData?: boolean;
}

type UseTool = (name: string, input: Record<string, unknown>) => Promise<ToolReply>;

const METHOD_NOT_FOUND = -32601;

const rpcMessage = z.object({
  id: maybe(z.union([z.string(), z.number()])),
  method: maybe(z.string()),
  params: maybe(z.object({ protocolVersion: maybe(z.string()), name: maybe(z.string()), arguments: maybe(toolInput) })),
});

/** The JSON-RPC reply. It has no id if the message was a notification. */
export async function answerAsServer(json: unknown, tools: OwnTool[], use: UseTool): Promise<object> {
  const { id, method = "", params = {} } = rpcMessage.safeParse(json).data ?? {};
  const reply = (result: object): object => ({ jsonrpc: "2.0", id, result });
  if (id === undefined || method === "ping") return reply({});
  if (method === "tools/list") return reply({ tools });
  if (method === "initialize") {
    const serverInfo = { name: OWN_SERVER, version: "1" };
    return reply({ protocolVersion: params.protocolVersion, capabilities: { tools: {} }, serverInfo });
  }
  if (method !== "tools/call")
    return { jsonrpc: "2.0", id, error: { code: METHOD_NOT_FOUND, message: `${OWN_SERVER} has no ${method}` } };
  const { text, isError } = await use(OWN_PREFIX + params.name, params.arguments ?? {});
  return reply({ content: [{ type: "text", text }], isError });
}
