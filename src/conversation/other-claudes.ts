// The user can open any conversation in claude itself, which knows nothing of our lock. Two claudes on one transcript
// split it, and the turns of one are missing at the next resume.
import { randomUUID } from "node:crypto";
import { cpSync, readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod/mini";
import type { Launch } from "../claude/launch.ts";
import { claudeHome, runningClaudesFolder, transcriptParts } from "../claude/transcript.ts";
import type { Environment } from "../protocol/environment.ts";
import { bytesOf, cachedByFile, namesIn, readEnd, stampOf, writeAtomically } from "../system/files.ts";
import { parseJson } from "../system/lines.ts";
import { isRunning } from "../system/processes.ts";
import type { Store } from "./store.ts";

/** Each running claude keeps such a file. The entrypoint of a `claude -p`, as ours are, starts with "sdk". */
const runningClaude = z.object({ pid: z.int(), procStart: z.string(), sessionId: z.string(), entrypoint: z.string() });
const runningClaudeIn = cachedByFile((path) => runningClaude.safeParse(parseJson(bytesOf(path).toString())).data);

export function isOpenInClaude({ record: { id, claude: ours } }: Store, env: Environment): boolean {
  const folder = runningClaudesFolder(env);
  return (id ? namesIn(folder) : []).some((name) => {
    const found = /^\d+\.json$/.test(name) ? runningClaudeIn(`${folder}/${name}`) : undefined;
    if (!found || found.sessionId !== id || found.entrypoint.startsWith("sdk") || found.pid === ours?.pid) return false;
    return isRunning({ pid: found.pid, started: found.procStart });
  });
}

/** Leaves the transcript to that claude, and returns what to tell the user. No claude of ours may be running on it. */
export function goOnWithCopy(store: Store, where: Pick<Launch, "env" | "cwd">): string {
  const { id: original = "" } = store.record;
  const { transcript } = store.resumePoint(where) ?? {};
  const id = randomUUID();
  if (transcript) {
    const folder = dirname(transcript);
    const text = readFileSync(transcript, "utf8").replaceAll(`"sessionId":"${original}"`, `"sessionId":"${id}"`);
    writeAtomically(join(folder, `${id}.jsonl`), text);
    // This folder has the transcripts of subagents.
    if (stampOf(join(folder, original))) cpSync(join(folder, original), join(folder, id), { recursive: true });
    if (stampOf(store.transcriptCopy)) writeAtomically(store.transcriptCopy, text);
  }
  store.update({ id, adopted: undefined });
  return `conversation ${original.slice(0, 8)} is open in claude, so this goes on with a copy of it, ${id.slice(0, 8)}`;
}

/** Notices the turns that another claude has added to a transcript, which our running one has not heard. */
export class TranscriptWatch {
  private id: string | undefined;
  private path = "";
  private size = 0;

  /** After each turn of our own claude. */
  noteEnd(id: string | undefined, env: Environment): void {
    if (id !== this.id || !stampOf(this.path)) this.path = (id && transcriptParts(claudeHome(env), id).at(-1)) || "";
    this.id = id;
    this.size = this.sizeNow();
  }

  /** claude also adds lines of other kinds, some time after a turn. */
  get hasOthersTurns(): boolean {
    const added = this.sizeNow() - this.size;
    return added > 0 && readEnd(this.path, added).includes('"type":"assistant"');
  }

  private sizeNow(): number {
    return (this.path && statSync(this.path, { throwIfNoEntry: false })?.size) || 0;
  }
}
