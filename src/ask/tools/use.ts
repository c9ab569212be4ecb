import type { ToolCall } from "../../claude/engines/engine.ts";
import type { ToolReply } from "../../claude/own-server.ts";
import { lineOf } from "../../render/prose.ts";
import { Failure, messageOf } from "../../system/failure.ts";
import type { ApprovalDisplay } from "../approval/policy.ts";
import type { Call } from "../call/call.ts";
import type { Route } from "../call/route.ts";
import { ownToolNamed, type ToolDefinition } from "./table.ts";

/** One use of a tool of ours. */
export interface ToolUse {
  call: Call;
  route: Route;
  tool: ToolCall;
  display: ApprovalDisplay;
  withdrawn: AbortSignal;
}

const FITS = {
  string: (value: unknown) => typeof value === "string",
  boolean: (value: unknown) => typeof value === "boolean",
  integer: Number.isInteger,
};

/** A tool reports its own success on the screen. Whatever it throws is shown, and becomes its reply. */
export async function useOwnTool(use: ToolUse): Promise<ToolReply> {
  const { call, tool } = use;
  const definition = ownToolNamed(tool.name);
  try {
    if (!definition) throw new Failure(`there is no tool ${tool.name}`);
    checkInput(tool, definition);
    return await definition.use(use);
  } catch (error) {
    const text = messageOf(error);
    const title = definition?.title(tool.input) ?? tool.name;
    call.screen.remark(`${lineOf(title, "refused", call.screen.display.columns)}\n│ ${text}`);
    return { text, isError: true };
  }
}

function checkInput({ input }: ToolCall, { parameters }: ToolDefinition): void {
  const stray = Object.keys(input).find((key) => !Object.hasOwn(parameters, key));
  if (stray) throw new Failure(`there is no parameter ${stray}, only ${Object.keys(parameters).join(", ")}`);
  for (const [key, { type, required }] of Object.entries(parameters)) {
    const value = input[key];
    if (value === undefined ? required : !FITS[type](value)) throw new Failure(`${key} takes a value of type ${type}`);
  }
}
