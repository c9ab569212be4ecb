import { appendFileSync, existsSync, rmSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { usageSchema } from "../claude/events.ts";
import type { Launch, Resume } from "../claude/launch.ts";
import { claudeHome, gatherTranscript, joinParts, transcriptParts } from "../claude/transcript.ts";
import type { Environment } from "../protocol/environment.ts";
import { makePrivateDirectory, PRIVATE_FILE, readIfPresent, stampOf, writeAtomically } from "../system/files.ts";
import { parseJson } from "../system/lines.ts";
import { lock } from "../system/lock.ts";
import { readState, STATE_VERSION, writeState } from "../system/state-files.ts";

export const conversationId = z.string().check(z.regex(/^[\w-]+$/));

const recordSchema = z.looseObject({
  name: z.optional(z.string()),
  /** claude's session id, from the first turn on. */
  id: z.optional(conversationId),
  cwd: z.optional(z.string()),
  /** What was added to the system prompt at the start. Older releases need it again at each resume. */
  system: z.optional(z.string()),
  /** The process that holds the conversation. Two would fork it. */
  claude: z.optional(z.object({ pid: z.int().check(z.gt(1)), started: z.string() })),
  /** The last message to keep, until a turn has been added after it. */
  resumeAt: z.optional(z.string()),
  /** What the user approved with "always". */
  approved: z.optional(z.array(z.string())),
});
export type ConversationRecord = z.infer<typeof recordSchema>;

const spendingSchema = z.object({
  /** "background" is a turn that claude began by itself. */
  outcome: z.enum(["answered", "failed", "interrupted", "background"]),
  model: z.optional(z.string()),
  cost_usd: z.number(),
  usage: usageSchema,
});
export type Spending = z.infer<typeof spendingSchema>;

/** A conversation's directory: what any process needs to go on with it. The words are in claude's transcript. */
export class Store {
  readonly directory: string;
  readonly transcriptCopy: string;
  readonly ledgerPath: string;
  private readonly recordPath: string;
  private cached: { stamp: string; record: ConversationRecord } = { stamp: "", record: {} };

  constructor(directory: string) {
    this.directory = directory;
    this.recordPath = join(directory, "record.json");
    this.ledgerPath = join(directory, "turns.jsonl");
    this.transcriptCopy = join(directory, "transcript.jsonl");
  }

  get record(): ConversationRecord {
    const stamp = stampOf(this.recordPath);
    if (stamp !== this.cached.stamp) this.cached = { stamp, record: readState(this.recordPath, recordSchema) ?? {} };
    return this.cached.record;
  }

  update(change: ConversationRecord): void {
    writeState(this.recordPath, { ...this.record, ...change });
  }

  /** Makes it a conversation that has had no turn. */
  reset(): void {
    this.update({ id: undefined, resumeAt: undefined, approved: undefined });
    for (const path of [this.ledgerPath, this.transcriptCopy]) rmSync(path, { force: true });
  }

  lock(signal: AbortSignal, onWait?: () => void): Promise<() => void> {
    if (!existsSync(this.directory)) makePrivateDirectory(this.directory);
    return lock(join(this.directory, "lock"), signal, onWait);
  }

  /** One short line in one write, so that a turn costs the same however many came before. */
  addSpending(spending: Spending): void {
    if (!existsSync(this.directory)) makePrivateDirectory(this.directory);
    appendFileSync(this.ledgerPath, `${JSON.stringify({ version: STATE_VERSION, ...spending })}\n`, {
      mode: PRIVATE_FILE,
    });
  }

  spending(): Spending[] {
    const lines = readIfPresent(this.ledgerPath)?.split("\n") ?? [];
    return lines.flatMap((line) => spendingSchema.safeParse(parseJson(line)).data ?? []);
  }

  /** Empty when there is none. */
  transcript(env: Environment): string {
    const { id } = this.record;
    if (!id) return "";
    const parts = [this.transcriptCopy, ...transcriptParts(claudeHome(env), id)].filter((path) => stampOf(path));
    return parts.length > 0 ? joinParts(parts) : "";
  }

  /** No claude may be running on the conversation. */
  resumePoint({ env, cwd }: Pick<Launch, "env" | "cwd">): Resume | undefined {
    const { id, resumeAt } = this.record;
    const transcript = id && gatherTranscript(claudeHome(env), id, cwd, this.transcriptCopy);
    return transcript ? { transcript, at: resumeAt } : undefined;
  }

  /** claude deletes transcripts after 30 days, and a named conversation must outlast that. */
  keepCopy(env: Environment): void {
    const transcript = this.record.name !== undefined && this.transcript(env);
    if (transcript) writeAtomically(this.transcriptCopy, transcript);
  }

  answeredTurns(): number {
    return this.spending().filter(({ outcome }) => outcome === "answered").length;
  }
}
