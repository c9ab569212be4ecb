import { createHash } from "node:crypto";
import { resolve } from "node:path";
import type { ToolCall } from "../../claude/engines/engine.ts";

/** What "always" covers: no more than the user has just been shown. */
export function approvalScope({ name, input }: ToolCall, cwd: string): { what: string; identity: unknown[] } {
  const { command, file_path: file = input.notebook_path, url, dangerouslyDisableSandbox: unsandboxed } = input;
  if (typeof command === "string")
    return { what: "this command here", identity: [name, command, cwd, unsandboxed === true] };
  if (typeof file === "string")
    return { what: "this file", identity: [name === "Write" ? "Edit" : name, resolve(cwd, file)] };
  if (typeof url === "string" && URL.canParse(url)) return { what: "this site", identity: [name, new URL(url).origin] };
  return { what: "this tool", identity: [name] };
}

/** A hash, since a command may hold a secret and the key is stored. */
export function approvalKey(tool: ToolCall, cwd: string): string {
  return createHash("sha256")
    .update(JSON.stringify(approvalScope(tool, cwd).identity))
    .digest("hex");
}
