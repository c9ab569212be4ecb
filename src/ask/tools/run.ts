import type { ToolReply } from "../../claude/own-server.ts";
import { handOver } from "../handover/hand-over.ts";
import type { ToolUse } from "./use.ts";

const HANDED =
  "Nothing has run yet. It goes on the user's command line when your turn ends, so use no more tools, and end it now with at most one sentence.";

/** Its line on the screen comes last, right above the command. */
export function run({ call, route, tool }: ToolUse): ToolReply {
  handOver(call, route, String(tool.input.command), tool.planning);
  return { text: HANDED };
}
