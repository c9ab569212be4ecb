// Our part in claude's hooks before and after a tool.
import * as z from "zod/mini";
import type { ControlRequest } from "./engines/engine.ts";
import { maybe, toolInput } from "./events.ts";
import type { Launch } from "./launch.ts";
import { verdictOnReading } from "./reading.ts";
import { allowsServerTool } from "./rules.ts";

/** These make claude load the instructions of the folders that they touch. */
const TOOLS_WITH_PATHS = "Read|Edit|Write|NotebookEdit|Grep|Glob|Bash";
const TOOLS_THAT_MOVE_OR_WRITE = "Bash|EnterWorktree|ExitWorktree|Edit|Write|NotebookEdit";

/** The hooks that claude is to call, each with these fields, which say how. */
export function hooksWith(fields: object): object {
  const after = [TOOLS_THAT_MOVE_OR_WRITE, "mcp__.*"].map((matcher) => ({ matcher, ...fields }));
  return {
    PreToolUse: [
      { matcher: TOOLS_WITH_PATHS, ...fields },
      { matcher: "mcp__.*", ...fields },
    ],
    PostToolUse: after,
    PostToolUseFailure: after,
    // This is the last moment at which a message still reaches the model together with the tools' results.
    PostToolBatch: [fields],
  };
}

export const hookInput = z.object({
  hook_event_name: z.string(),
  cwd: z.string(),
  tool_name: z._default(z.string(), ""),
  tool_input: z._default(toolInput, {}),
  tool_use_id: maybe(z.string()),
  /** After a round of tools. */
  tool_calls: maybe(z.array(z.object({ tool_name: z.string() }))),
  /** Only from a subagent. */
  agent_id: maybe(z.string()),
});
export type HookInput = z.infer<typeof hookInput>;

export function hookOutput(decision: "allow" | "ask" | "deny", reason?: string): object {
  return {
    hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: decision, permissionDecisionReason: reason },
  };
}

const onlyManagedRules = z.object({ effective: z.object({ allowManagedPermissionRulesOnly: z.literal(true) }) });

/**
 * What our rules say of a tool, where claude cannot apply them by itself. An organization can have claude
 * pass over every rule of ours. Then we must allow nothing, and only this hook can still guard the keys.
 */
export async function verdictOfRules(
  { cwd, tool_name: name, tool_input: input }: HookInput,
  launch: Launch,
  request: (request: ControlRequest) => Promise<object | undefined>,
): Promise<object | undefined> {
  const ourRulesCount = async (): Promise<boolean> => {
    const report = await request({ subtype: "get_settings" });
    return report !== undefined && !onlyManagedRules.safeParse(report).success;
  };
  if (name === "Bash" && mayPrintKeys(input.command, launch))
    return (await ourRulesCount()) ? undefined : hookOutput("ask");
  const verdict = allowsServerTool(launch.allowedTools, name)
    ? "allow"
    : verdictOnReading({ cwd, name, input }, launch);
  return verdict === "ask" || (verdict === "allow" && (await ourRulesCount())) ? hookOutput(verdict) : undefined;
}

function mayPrintKeys(command: unknown, { guardedCommands = [] }: Launch): boolean {
  const words = new Set(typeof command === "string" ? command.replace(/["'\\]/g, "").split(/[^\w.-]+/) : []);
  return guardedCommands.some((guarded) => guarded.split(" ").every((word) => words.has(word)));
}
