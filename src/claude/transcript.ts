import { readFileSync, rmSync, statSync } from "node:fs";
import { readdir } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import * as z from "zod/mini";
import type { Environment } from "../protocol/environment.ts";
import { appendLines, namesIn, newestOf, stampOf, writeAtomically } from "../system/files.ts";
import { parseJson } from "../system/lines.ts";
import { entry, relinkRetryNotes, RETRY_NOTE } from "./entries.ts";

export function claudeHome({ variables }: Environment): string {
  return join(variables.CLAUDE_CONFIG_DIR || join(variables.HOME || homedir(), ".claude"), ".");
}

/** Each running claude keeps a file here, named for its pid. */
export function runningClaudesFolder(env: Environment): string {
  return join(claudeHome(env), "sessions");
}

/** Usually one file. claude 2.1.100 wrote the turns after a change of directory to a second one. */
export function transcriptParts(home: string, id: string): string[] {
  const projects = join(home, "projects");
  return namesIn(projects)
    .map((project) => join(projects, project, `${id}.jsonl`))
    .filter((path) => stampOf(path));
}

/** The files of all the conversations that claude has, by id. Undefined when its directory cannot be read. */
export async function allTranscripts(home: string): Promise<Map<string, string[]> | undefined> {
  const projects = await readdir(join(home, "projects")).catch(() => undefined);
  const found = new Map<string, string[]>();
  for (const project of projects ?? []) {
    const folder = join(home, "projects", project);
    for (const name of await readdir(folder).catch(() => [])) {
      const id = /^([\w-]+)\.jsonl$/.exec(name)?.[1];
      if (id) found.set(id, [...(found.get(id) ?? []), `${folder}/${name}`]);
    }
  }
  return projects && found;
}

/** With the folder beside it, where claude keeps subagents' transcripts and long outputs. */
export function removeTranscript(home: string, id: string): void {
  for (const part of transcriptParts(home, id)) {
    rmSync(part);
    rmSync(join(dirname(part), id), { recursive: true, force: true });
  }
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
    const relinked = relinkRetryNotes(text);
    if (relinked !== text) writeAtomically(first, relinked);
    // Ends a torn last line, which would swallow claude's next entry and so break the chain of messages.
    else appendLines(first, "");
    return first;
  }

  const whole = newestOf(parts) ?? join(folderFor(cwd, home), `${id}.jsonl`);
  writeAtomically(whole, relinkRetryNotes(joinParts([...backup, ...parts])));
  for (const part of parts) if (part !== whole) rmSync(part);
  return whole;
}

/** Several directories can share one. To a name that it had to shorten, claude adds a hash. */
export function folderFor(cwd: string, home: string): string {
  return join(home, "projects", cwd.replace(/[^a-zA-Z0-9]/g, "-").slice(0, 200));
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

/** Cuts what was taken back out of the file itself. The name that claude has for the conversation stays. */
export function dropAfter(path: string, lastUuid: string): void {
  const lines = readFileSync(path, "utf8").split("\n");
  const last = lines.findIndex(
    (line) => line.includes(lastUuid) && entry.safeParse(parseJson(line)).data?.uuid === lastUuid,
  );
  const kept = lines.filter((line, index) => index <= last || line.startsWith('{"type":"custom-title"'));
  if (last >= 0) writeAtomically(path, `${kept.join("\n")}\n`);
}

/** The last line of this type, of those that hold some state of claude's and no message. */
export function lastStateIn(transcript: Buffer, type: string): unknown {
  const start = transcript.lastIndexOf(`\n{"type":"${type}"`) + 1;
  return start > 0 ? parseJson(transcript.toString("utf8", start, transcript.indexOf("\n", start))) : undefined;
}

/** Repeats the last line of this type with some fields changed. Returns it as it was, if there is one of that shape. */
function amendState<State extends object>(
  path: string,
  type: string,
  shape: z.ZodMiniType<State>,
  changes: object,
): State | undefined {
  const state = shape.safeParse(lastStateIn(readFileSync(path), type)).data;
  if (state) appendLines(path, `${JSON.stringify({ type, ...state, ...changes })}\n`);
  return state;
}

const lastPrompt = z.looseObject({ leafUuid: z.string() });

/**
 * claude notes its last message as it exits, and resumes from there. Were that left on a branch which we have given
 * up, a claude 2.1.281 that follows one that was killed would go back to it, and lose every turn since.
 */
export function moveLeaf(path: string, leafUuid: string): void {
  amendState(path, "last-prompt", lastPrompt, { leafUuid });
}

const inWorktree = z.looseObject({ worktreeSession: z.object({ worktreePath: z.string() }) });

/** Makes the next claude stay where it is started. Returns the worktree that it would have gone to, if any. */
export function leaveWorktree(path: string): string | undefined {
  return amendState(path, "worktree-state", inWorktree, { worktreeSession: null })?.worktreeSession.worktreePath;
}
