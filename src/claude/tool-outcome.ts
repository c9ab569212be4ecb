import * as z from "zod/mini";
import { maybe } from "./events.ts";
import { withoutElements } from "./message.ts";

const toolResult = z.object({
  type: z.literal("tool_result"),
  tool_use_id: z.string(),
  is_error: maybe(z.boolean()),
  content: maybe(z.union([z.string(), z.array(z.object({ text: maybe(z.string()) }))])),
});

export interface ToolOutcome {
  /** That of the call. */
  id: string;
  state: "ok" | "background" | "failed" | "denied" | "interrupted";
  /** Of a command that failed. */
  status?: number;
  output: string;
  /** Of an edit. */
  lines?: { added: number; removed: number };
}

const editResult = z.object({
  type: maybe(z.string()),
  content: maybe(z.string()),
  structuredPatch: z.array(z.object({ lines: z.array(z.string()) })),
});

/** How each of our own denials begins, so that it can be told from a failure in a transcript too. */
export const DENIAL = {
  refused: "The user denied this.",
  unattended: "The user is not at a terminal to approve this.",
  takenOver: "The user will run this in their own shell.",
  planRejected: "The user did not approve this plan.",
  planNoted: "The plan has been given to the user, who has not approved it yet.",
};
const DENIED_BY_CLAUDE = /^(Permission to use .* denied|Claude requested permissions|The user doesn't want to)/s;
const WENT_ON = /^(Command running in background|Command was manually backgrounded|Async agent launched)/;

/** The results among the blocks of a user message. `details` is what claude keeps beside it, for its own screen. */
export function outcomesIn(blocks: unknown[], details?: unknown): ToolOutcome[] {
  return blocks.flatMap((block): ToolOutcome[] => {
    const result = toolResult.safeParse(block).data;
    if (!result) return [];
    const { tool_use_id: id, is_error: failed, content = "" } = result;
    const whole = typeof content === "string" ? content : content.map(({ text = "" }) => text).join("\n");
    const output = withoutElements(whole, /^system-reminder$/)
      .replace(/<\/?tool_use_error>/g, "")
      .trim();
    if (!failed)
      return [{ id, state: WENT_ON.test(output) ? "background" : "ok", output, lines: linesChangedIn(details) }];
    if (output.includes("[Request interrupted by user")) return [{ id, state: "interrupted", output }];
    const [heading, status] = /^Exit code (\d+)\n?/.exec(output) ?? [];
    if (heading) return [{ id, state: "failed", status: Number(status), output: output.slice(heading.length) }];
    const denied = DENIED_BY_CLAUDE.test(output) || Object.values(DENIAL).some((start) => output.startsWith(start));
    return [{ id, state: denied ? "denied" : "failed", output }];
  });
}

function linesChangedIn(details: unknown): ToolOutcome["lines"] {
  const edit = details ? editResult.safeParse(details).data : undefined;
  if (!edit) return undefined;
  // A new file has no patch.
  if (edit.type === "create") return { added: edit.content?.match(/[^\n]*\n|[^\n]+/g)?.length ?? 0, removed: 0 };
  const lines = edit.structuredPatch.flatMap((hunk) => hunk.lines);
  const count = (sign: string): number => lines.filter((line) => line.startsWith(sign)).length;
  // claude leaves out the patch of a change that is too large for it.
  return lines.length > 0 ? { added: count("+"), removed: count("-") } : undefined;
}
