// The lines of a transcript, and the chain that they form.
import * as z from "zod/mini";
import { parseJson } from "../system/lines.ts";
import { maybe, toolInput } from "./events.ts";

export const RETRY_NOTE = '"subtype":"api_error"';

const block = z.looseObject({
  type: z.string(),
  text: z.optional(z.string()),
  id: maybe(z.string()),
  name: maybe(z.string()),
  input: maybe(toolInput),
});

export const entry = z.object({
  type: z.string(),
  subtype: z.optional(z.string()),
  uuid: z.string(),
  parentUuid: z.nullish(z.string()),
  logicalParentUuid: z.nullish(z.string()),
  isSidechain: z.optional(z.boolean()),
  isMeta: z.optional(z.boolean()),
  isCompactSummary: z.optional(z.boolean()),
  isApiErrorMessage: z.optional(z.boolean()),
  permissionMode: maybe(z.string()),
  cwd: maybe(z.string()),
  toolUseResult: z.optional(z.unknown()),
  /** What the user sent during a turn. claude stores its own notices of tasks in the same way, in another mode. */
  attachment: maybe(
    z.object({
      type: z.literal("queued_command"),
      commandMode: z.literal("prompt"),
      prompt: z.union([z.string(), z.array(block)]),
    }),
  ),
  message: z.optional(
    z.object({
      id: maybe(z.string()),
      model: z.optional(z.string()),
      content: z.union([z.string(), z.array(block)]),
    }),
  ),
});
export type Entry = z.infer<typeof entry>;

/**
 * claude 2.1.100 wrote its note of a retry a turn late, as a second child of the message that was retried, and went
 * on from there. That leaves the answer on a dead branch, so the note is moved to the end of that branch.
 */
export function relinkRetryNotes(transcript: string): string {
  if (!transcript.includes(RETRY_NOTE)) return transcript;
  const entries = new Map<string, Entry>();
  let previous: string | undefined;
  const relink = (line: string): string => {
    const found = entry.safeParse(parseJson(line)).data;
    if (!found || found.isSidechain) return line;
    const parent = found.parentUuid;
    const last = previous;
    entries.set((previous = found.uuid), found);
    if (found.subtype !== "api_error" || parent === last) return line;
    if (!chainTo(entries, last, false).some(({ uuid }) => uuid === parent)) return line;
    found.parentUuid = last;
    return JSON.stringify({ ...(parseJson(line) as object), parentUuid: last });
  };
  return transcript.split("\n").map(relink).join("\n");
}

export function entriesOf(transcript: string): Map<string, Entry> {
  const entries = relinkRetryNotes(transcript)
    .split("\n")
    .flatMap((line) => entry.safeParse(parseJson(line)).data ?? []);
  return new Map(entries.filter(({ isSidechain }) => !isSidechain).map((found) => [found.uuid, found]));
}

/** A transcript is a tree: a question that was taken back stays in it as a dead branch. */
export function chainTo(entries: Map<string, Entry>, leaf: string | undefined, acrossCompaction: boolean): Entry[] {
  const chain = new Set<Entry>();
  for (let link = entries.get(leaf ?? ""); link && !chain.has(link);) {
    chain.add(link);
    link = entries.get(link.parentUuid ?? (acrossCompaction ? link.logicalParentUuid : undefined) ?? "");
  }
  return [...chain].reverse();
}
