import { createHash } from "node:crypto";
import { resolve } from "node:path";
import type { ToolCall } from "../../claude/engines/engine.ts";
import { EDITING_TOOLS } from "../../claude/widening.ts";

interface Scope {
  what: string;
  identity: unknown[];
}

/**
 * What "always" covers: no more than the user has just been shown. Only of the tools named here do we know what a
 * request is about. For any other, each field may matter.
 */
export function approvalScope({ name, input }: ToolCall, cwd: string): Scope {
  const { command, file_path: file = input.notebook_path, path = ".", pattern, url, host } = input;
  if (name === "Bash" && typeof command === "string")
    return { what: "this command here", identity: [name, command, cwd, input.dangerouslyDisableSandbox === true] };
  if ((name === "Read" || EDITING_TOOLS.includes(name)) && typeof file === "string")
    return { what: "this file", identity: [name === "Write" ? "Edit" : name, resolve(cwd, file)] };
  if (name === "Grep" && typeof path === "string")
    return { what: "searching there", identity: [name, resolve(cwd, path)] };
  if (name === "Glob" && typeof path === "string")
    return { what: "this search", identity: [name, resolve(cwd, path), pattern] };
  if (name === "WebFetch" && typeof url === "string" && URL.canParse(url))
    return { what: "this site", identity: [name, new URL(url).origin] };
  if (name === "SandboxNetworkAccess" && typeof host === "string") return { what: "this host", identity: [name, host] };
  const fields = Object.entries(input).sort(([a], [b]) => (a < b ? -1 : 1));
  return { what: "this same request here", identity: [name, fields, cwd] };
}

export function approvalKey(tool: ToolCall, cwd: string): string {
  return keyOf(approvalScope(tool, cwd).identity);
}

/** What "wider" stores for a tool of an MCP server, which covers every use of it. Undefined for any other tool. */
export function wholeToolKey({ name }: ToolCall): string | undefined {
  return name.startsWith("mcp__") ? keyOf([name]) : undefined;
}

export function isApproved(tool: ToolCall, cwd: string, approved: string[] = []): boolean {
  return !tool.needsPerson && [approvalKey(tool, cwd), wholeToolKey(tool)].some((key) => key && approved.includes(key));
}

/** A hash, since a command may hold a secret and the key is stored. */
function keyOf(identity: unknown[]): string {
  return createHash("sha256").update(JSON.stringify(identity)).digest("hex");
}
