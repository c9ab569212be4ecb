import { readFileSync, renameSync, rmSync, statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { homedir } from "node:os";
import { basename, dirname, join } from "node:path";
import * as z from "zod/mini";
import type { Environment } from "../protocol/environment.ts";
import { appendLines, makePrivateDirectory, namesIn, newestOf, stampOf, writeAtomically } from "../system/files.ts";
import { parseJson } from "../system/lines.ts";

const RETRY_NOTE = '"subtype":"api_error"';

export function claudeHome({ variables }: Environment): string {
  return join(variables.CLAUDE_CONFIG_DIR || join(variables.HOME || homedir(), ".claude"), ".");
}

/** Usually one file. An older claude that resumes in another directory writes the later turns to a second one. */
export function transcriptParts(home: string, id: string): string[] {
  const projects = join(home, "projects");
  return namesIn(projects)
    .map((project) => join(projects, project, `${id}.jsonl`))
    .filter((path) => stampOf(path));
}

/** Of all the conversations that claude has. Undefined when its directory cannot be read. */
export async function transcriptIds(home: string): Promise<Set<string> | undefined> {
  const projects = await readdir(join(home, "projects")).catch(() => undefined);
  const ids = new Set<string>();
  for (const project of projects ?? []) {
    const names = await readdir(join(home, "projects", project)).catch(() => []);
    for (const name of names) ids.add(basename(name, ".jsonl"));
  }
  return projects && ids;
}

/**
 * Leaves the whole conversation in one file that claude can resume, and returns its path. `copy` supplies what
 * claude has deleted. No claude may be running on the conversation.
 */
export function gatherTranscript(home: string, id: string, cwd: string, copy?: string): string | undefined {
  const parts = transcriptParts(home, id);
  const [first] = parts;
  const backup = copy && stampOf(copy) ? [copy] : [];
  if (parts.length + backup.length === 0) return undefined;
  const size = (path: string): number => statSync(path).size;
  if (first && parts.length === 1 && backup.every((path) => size(path) <= size(first))) {
    const bytes = readFileSync(first);
    const text = bytes.includes(RETRY_NOTE) ? bytes.toString() : "";
    const mended = mendRetries(text);
    if (mended !== text) writeAtomically(first, mended);
    // Ends a torn last line, which would swallow claude's next entry and so break the chain of messages.
    else appendLines(first, "");
    return first;
  }

  const whole = newestOf(parts) ?? pathFrom(cwd, home, id);
  writeAtomically(whole, mendRetries(joinParts([...backup, ...parts])));
  for (const part of parts) if (part !== whole) rmSync(part);
  return whole;
}

/** Full-screen claude of older releases resumes only by id, and only from this directory's folder. */
export function moveTranscriptTo(cwd: string, home: string, transcript: string): void {
  const path = pathFrom(cwd, home, basename(transcript, ".jsonl"));
  makePrivateDirectory(dirname(path));
  renameSync(transcript, path);
}

function pathFrom(cwd: string, home: string, id: string): string {
  return join(home, "projects", cwd.replace(/[^a-zA-Z0-9]/g, "-").slice(0, 200), `${id}.jsonl`);
}

/** The parts as one text, the oldest first, with no line twice. */
export function joinParts(paths: string[]): string {
  const texts = paths.map((path) => readFileSync(path, "utf8"));
  const [earlier = "", later = ""] = texts;
  // A copy and the file that has grown since.
  if (texts.length === 2 && later.startsWith(earlier)) return later;
  if (texts.length === 1 && earlier.endsWith("\n")) return earlier;
  const began = (text: string): string => /"timestamp":"([^"]+)"/.exec(text)?.[1] ?? "~";
  const lines = texts
    .sort((a, b) => Number(began(a) > began(b)) - Number(began(a) < began(b)))
    .flatMap((text) => text.split("\n"));
  const seen = new Set<string>();
  const fresh = lines.filter((line) => {
    const json = parseJson(line);
    const key = entry.safeParse(json).data?.uuid ?? line;
    return json !== undefined && !seen.has(key) && seen.add(key);
  });
  return `${fresh.join("\n")}\n`;
}

const entry = z.object({
  type: z.string(),
  subtype: z.optional(z.string()),
  uuid: z.string(),
  parentUuid: z.nullish(z.string()),
  logicalParentUuid: z.nullish(z.string()),
  isSidechain: z.optional(z.boolean()),
  isMeta: z.optional(z.boolean()),
  isCompactSummary: z.optional(z.boolean()),
  isApiErrorMessage: z.optional(z.boolean()),
  message: z.optional(
    z.object({
      model: z.optional(z.string()),
      content: z.union([z.string(), z.array(z.object({ type: z.string(), text: z.optional(z.string()) }))]),
    }),
  ),
});
type Entry = z.infer<typeof entry>;

/**
 * Where to resume so as to take a question back, along with unanswered ones that claude merged into it: null when
 * nothing came before it, undefined when the transcript does not have it.
 */
export function pointBefore(transcript: string, questionUuid: string): string | null | undefined {
  const earlier = chainTo(entriesOf(transcript), questionUuid, false);
  if (earlier.length === 0) return undefined;
  const settled = ({ type, message, isCompactSummary, isApiErrorMessage }: Entry): boolean =>
    type === "assistant"
      ? !isApiErrorMessage && message?.model !== "<synthetic>"
      : Boolean(isCompactSummary) || (Array.isArray(message?.content) && message.content[0]?.type === "tool_result");
  return earlier.findLast(settled)?.uuid ?? null;
}

/** Cuts a question that was taken back out of the file itself. */
export function dropAfter(path: string, lastUuid: string): void {
  const lines = readFileSync(path, "utf8").split("\n");
  const last = lines.findIndex((line) => entry.safeParse(parseJson(line)).data?.uuid === lastUuid);
  if (last >= 0) writeAtomically(path, `${lines.slice(0, last + 1).join("\n")}\n`);
}

export interface Utterance {
  role: "user" | "assistant";
  text: string;
}

const CLAUDES_OWN_NOTES = /<(system-reminder|local-command-\w+|command-\w+|task-notification)>[\s\S]*?<\/\1>\s*/g;

/** What was said, up to `last`, without tool calls and claude's notes to itself. */
export function utterancesOf(transcript: string, last?: string): Utterance[] {
  const entries = entriesOf(transcript);
  const leaf = last ?? [...entries.values()].findLast((candidate) => candidate.message)?.uuid;
  return chainTo(entries, leaf, true).flatMap(({ type, message, isMeta, isCompactSummary }): Utterance[] => {
    if (!message || isMeta || isCompactSummary || message.model === "<synthetic>") return [];
    const blocks =
      typeof message.content === "string" ? [message.content] : message.content.map((block) => block.text ?? "");
    const said = type === "assistant" ? blocks : blocks.map((block) => block.replace(CLAUDES_OWN_NOTES, ""));
    const text = said.filter((block) => block.trim()).join("\n");
    return text ? [{ role: type === "assistant" ? type : "user", text }] : [];
  });
}

/**
 * An older claude writes its note of a retry a turn late, as a second child of the message that was retried, and goes
 * on from there. That leaves the answer on a dead branch, so the note is moved to the end of that branch.
 */
function mendRetries(transcript: string): string {
  if (!transcript.includes(RETRY_NOTE)) return transcript;
  const entries = new Map<string, Entry>();
  let previous: string | undefined;
  const mend = (line: string): string => {
    const found = entry.safeParse(parseJson(line)).data;
    if (!found || found.isSidechain) return line;
    const [parent, last] = [found.parentUuid, previous];
    entries.set((previous = found.uuid), found);
    if (found.subtype !== "api_error" || parent === last) return line;
    if (!chainTo(entries, last, false).some(({ uuid }) => uuid === parent)) return line;
    found.parentUuid = last;
    return JSON.stringify({ ...(parseJson(line) as object), parentUuid: last });
  };
  return transcript.split("\n").map(mend).join("\n");
}

function entriesOf(transcript: string): Map<string, Entry> {
  const entries = mendRetries(transcript)
    .split("\n")
    .flatMap((line) => entry.safeParse(parseJson(line)).data ?? []);
  return new Map(entries.filter(({ isSidechain }) => !isSidechain).map((found) => [found.uuid, found]));
}

/** A transcript is a tree: a question that was taken back stays in it as a dead branch. */
function chainTo(entries: Map<string, Entry>, leaf: string | undefined, acrossCompaction: boolean): Entry[] {
  const chain = new Set<Entry>();
  for (let link = entries.get(leaf ?? ""); link && !chain.has(link);) {
    chain.add(link);
    link = entries.get(link.parentUuid ?? (acrossCompaction ? link.logicalParentUuid : undefined) ?? "");
  }
  return [...chain].reverse();
}
