import { randomUUID } from "node:crypto";
import { existsSync, renameSync, rmSync, utimesSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import * as z from "zod/mini";
import { contextSchema, type ContextUse } from "../claude/context-meter.ts";
import { usageSchema } from "../claude/events.ts";
import type { Launch, Resume } from "../claude/launch.ts";
import { untilRefreshed } from "../claude/login-refresh.ts";
import { claudeHome, gatherTranscript, joinParts, transcriptParts } from "../claude/transcript.ts";
import type { Environment } from "../protocol/environment.ts";
import { asFailure, codeOf } from "../system/failure.ts";
import { appendLines, cannotWrite, makePrivateDirectory, modifiedAt, readIfPresent, stampOf } from "../system/files.ts";
import { parseJson } from "../system/lines.ts";
import { lock } from "../system/lock.ts";
import { migrateRecord } from "../system/migrations.ts";
import { endProcesses, familyLedBy } from "../system/processes.ts";
import { isBlank, parseState, STATE_VERSION, writeState } from "../system/state-files.ts";
import { updateCopy } from "./transcript-copy.ts";

/** The folders of the state directory. */
export const NAMED = "chats";
export const UNNAMED = "conversations";

const DIRECTORIES_KEPT = 20;

export const conversationId = z.string().check(z.regex(/^[\w-]+$/));

export const recordSchema = z.looseObject({
  name: z.optional(z.string()),
  /** claude's session id, from the first turn on. */
  id: z.optional(conversationId),
  cwd: z.optional(z.string()),
  /** claude's config directory, where the transcript is. */
  home: z.optional(z.string()),
  /** What was added to the system prompt at the start. Each later claude is given it again. */
  system: z.optional(z.string()),
  /** What commands of claude's have set for this conversation. */
  effort: z.optional(z.string()),
  settings: z.optional(z.record(z.string(), z.unknown())),
  /** The process that holds the conversation. Two would fork it. */
  claude: z.optional(
    z.object({ pid: z.int().check(z.gt(1)), started: z.string(), refreshLock: z.optional(z.string()) }),
  ),
  /** The last message to keep, until a turn has been added after it. */
  resumeAt: z.optional(z.string()),
  /** What the user approved with "always". */
  approved: z.optional(z.array(z.string())),
  /** The wider rules that the user approved, and the directories where that was all edits. */
  approvedRules: z.optional(z.array(z.string())),
  editsApprovedIn: z.optional(z.array(z.string())),
  /** Whose words it holds, which decides what the default tools may read. */
  exposure: z.optional(z.object({ holdsData: z.boolean(), namedPaths: z.array(z.string()) })),
  /** Its requests list the tools of MCP servers, so a claude that resumes it must wait for them to keep the prompt cache. */
  waitsForServers: z.optional(z.boolean()),
  /** The directories that it was in before `cwd`, each with the time of its last turn there. */
  earlier: z.optional(z.record(z.string(), z.number())),
  /** The directory of its first turn. claude keeps the branch and commits that it saw there. */
  began: z.optional(z.string()),
  /** What claude has been told of the user's situation, by topic. */
  briefed: z.optional(z.record(z.string(), z.string())),
  /** It was begun in claude itself, so its transcript is not ours to delete. */
  adopted: z.optional(z.boolean()),
  /** The folders with its text that was too large for the context. */
  inputs: z.optional(z.array(z.string())),
  /** Left by /rename, for other shells that had the conversation. */
  movedTo: z.optional(z.object({ directory: z.string(), name: z.string() })),
});
export type ConversationRecord = z.infer<typeof recordSchema>;

const spendingSchema = z.object({
  /** "background" is a turn that claude began by itself. */
  outcome: z.enum(["answered", "failed", "interrupted", "background", "undone"]),
  model: z.optional(z.string()),
  cost_usd: z.number(),
  usage: usageSchema,
  /** Its uuid in the transcript. */
  question: z.optional(z.string()),
  /** As the turn left it. */
  context: z.optional(contextSchema),
});
export type Spending = z.infer<typeof spendingSchema>;

export interface Totals {
  cost: number;
  context?: ContextUse;
}

function withTurn(totals: Totals, { outcome, cost_usd: cost, context }: Spending): Totals {
  return { cost: totals.cost + cost, context: (outcome !== "undone" && context) || totals.context };
}

/**
 * A conversation's directory: what any process needs to go on with it. The words are in claude's transcript. A write
 * that fails is only noted in `unsaved`, since an answer is worth more than its record.
 */
export class Store {
  readonly transcriptCopy: string;
  readonly ledgerPath: string;
  readonly retryBackup: string;
  readonly snapshots: string;
  unsaved: string | undefined;
  private readonly recordPath: string;
  private cached: { stamp: string; record: ConversationRecord } | undefined;
  private summed: { stamp: string; totals: Totals } | undefined;

  constructor(readonly directory: string) {
    this.recordPath = `${directory}/record.json`;
    this.ledgerPath = `${directory}/turns.jsonl`;
    this.transcriptCopy = `${directory}/transcript.jsonl`;
    this.retryBackup = `${directory}/before-retry.json`;
    this.snapshots = `${directory}/snapshots`;
  }

  get record(): ConversationRecord {
    const stamp = stampOf(this.recordPath);
    if (stamp !== this.cached?.stamp) this.cached = { stamp, record: this.readRecord() };
    return this.cached.record;
  }

  update(change: ConversationRecord): void {
    const record = { ...this.record, ...change };
    this.save(() => writeState(this.recordPath, record));
    this.cached = { stamp: stampOf(this.recordPath), record };
  }

  /** Makes it a conversation that has had no turn. */
  reset(): void {
    this.save(() =>
      [this.ledgerPath, this.transcriptCopy, this.snapshots]
        .filter(stampOf)
        .forEach((path) => rmSync(path, { recursive: true })),
    );
    const approvals = { approved: undefined, approvedRules: undefined, editsApprovedIn: undefined };
    this.update({
      id: undefined,
      resumeAt: undefined,
      earlier: undefined,
      began: undefined,
      briefed: undefined,
      adopted: undefined,
      exposure: undefined,
      waitsForServers: undefined,
      ...approvals,
    });
  }

  /** The same, but what was said stays, as an unnamed conversation. */
  setAside(): void {
    if (this.record.id) this.moveTo(new Store(join(this.directory, "../..", UNNAMED, randomUUID())), undefined);
    else this.reset();
  }

  /** To a store that has had no turn. */
  moveTo(target: Store, name: string | undefined): void {
    const blank = Object.fromEntries(Object.keys(recordSchema.shape).map((key) => [key, undefined]));
    target.update({ ...blank, ...this.record, name, claude: undefined, movedTo: undefined });
    // Blanking this one would lose the only copy, or the name that was asked for.
    if (target.unsaved && (name !== undefined || stampOf(this.transcriptCopy))) throw asFailure(target.unsaved);
    this.save(() => {
      if (stampOf(this.ledgerPath)) renameSync(this.ledgerPath, target.ledgerPath);
      if (stampOf(this.transcriptCopy)) renameSync(this.transcriptCopy, target.transcriptCopy);
      if (!stampOf(this.snapshots)) return;
      // The target may have had exchanges that were all taken back.
      rmSync(target.snapshots, { recursive: true, force: true });
      renameSync(this.snapshots, target.snapshots);
    });
    this.reset();
    // A reset alone keeps these, since /retry may yet ask the failed question that brought them.
    if (this.record.inputs) this.update({ inputs: undefined });
  }

  /** Where nothing can be written there is no lock to take, and no record for two shells to spoil. */
  async lock(signal: AbortSignal, onWait?: () => void): Promise<() => void> {
    try {
      if (!existsSync(this.directory)) makePrivateDirectory(this.directory);
      return await lock(join(this.directory, "lock"), signal, onWait);
    } catch (error) {
      if (signal.aborted || !codeOf(error)) throw error;
      this.unsaved = cannotWrite(this.directory, error).message;
      return () => {};
    }
  }

  /** For work that can be left undone while someone holds the lock. */
  async ifUnlocked(work: () => unknown): Promise<void> {
    const unlock = await this.lock(AbortSignal.abort()).catch(() => undefined);
    try {
      if (unlock) await work();
    } finally {
      unlock?.();
    }
  }

  /** Ends the claude that another shell or a dead helper has on this conversation. The caller holds the lock. */
  async endClaude(): Promise<void> {
    const { claude } = this.record;
    if (!claude) return;
    // One that cannot be told from a stranger is left to its own helper, which will see that the record has changed.
    const family = (await familyLedBy(claude)) ?? [];
    await endProcesses(family, { safeMoment: () => untilRefreshed(claude.refreshLock ?? "") });
  }

  /** One short line in one write, so that a turn costs the same however many came before. */
  addSpending(spending: Spending): void {
    const line = JSON.stringify({ version: STATE_VERSION, sessionId: this.record.id, ...spending });
    const before = this.summed?.stamp === stampOf(this.ledgerPath) ? this.summed.totals : undefined;
    this.save(() => appendLines(this.ledgerPath, `${line}\n`));
    this.noteUse();
    this.summed = before && { stamp: stampOf(this.ledgerPath), totals: withTurn(before, spending) };
  }

  /** A prompt shows these after each turn, so the ledger is read only when someone else has changed it. */
  get totals(): Totals {
    const stamp = stampOf(this.ledgerPath);
    if (stamp !== this.summed?.stamp) this.summed = { stamp, totals: this.spending().reduce(withTurn, { cost: 0 }) };
    return this.summed.totals;
  }

  /** Conversations are listed by this time, and the kernel's own is too coarse to order two quick turns. */
  noteUse(): void {
    if (stampOf(this.ledgerPath)) this.save(() => utimesSync(this.ledgerPath, new Date(), new Date()));
  }

  get lastUsed(): number | undefined {
    return modifiedAt(this.ledgerPath);
  }

  /** Undefined before the first turn. A record without `began` has it as the directory that it left first. */
  get beganIn(): string | undefined {
    const { id, began, earlier = {}, cwd } = this.record;
    return id && (began ?? Object.keys(earlier).at(-1) ?? cwd);
  }

  /** The part of the record that follows from a turn in this directory. */
  placeAfterTurnIn(cwd: string): Pick<ConversationRecord, "cwd" | "earlier" | "began"> {
    const { cwd: before, earlier } = this.record;
    const began = this.beganIn ?? cwd;
    const left = before !== undefined && before !== cwd && this.lastUsed;
    if (!left) return { cwd, began };
    const recent = Object.entries({ ...earlier, [before]: left }).sort(([, a], [, b]) => b - a);
    return { cwd, began, earlier: Object.fromEntries(recent.slice(0, DIRECTORIES_KEPT)) };
  }

  spending(): Spending[] {
    const lines = readIfPresent(this.ledgerPath)?.split("\n") ?? [];
    return lines.flatMap((line) => spendingSchema.safeParse(parseJson(line)).data ?? []);
  }

  /** Empty when there is none. */
  transcript(env: Environment): string {
    const { id, home = claudeHome(env) } = this.record;
    if (!id) return "";
    const claudes = [...new Set([home, claudeHome(env)])].flatMap((directory) => transcriptParts(directory, id));
    const parts = [this.transcriptCopy, ...claudes].filter((path) => stampOf(path));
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
    const { name, id } = this.record;
    if (name !== undefined && id)
      this.save(() => updateCopy(this.transcriptCopy, transcriptParts(claudeHome(env), id)));
  }

  answeredTurns(): number {
    return this.spending().filter(({ outcome }) => outcome === "answered").length;
  }

  private save(write: () => void): void {
    try {
      write();
    } catch (error) {
      this.unsaved ??= asFailure(error).message;
    }
  }

  /** The other two files name the conversation too, so a record that was lost or torn is made anew from them. */
  private readRecord(): ConversationRecord {
    const text = readIfPresent(this.recordPath) ?? "";
    const readable = parseJson(text) !== undefined;
    const recovered = readable ? undefined : this.recover();
    const record =
      recovered ?? (!readable && isBlank(this.recordPath) ? {} : parseState(this.recordPath, text, recordSchema));
    return migrateRecord(record, this.directory);
  }

  private recover(): ConversationRecord | undefined {
    const text = [this.transcriptCopy, this.ledgerPath].map((path) => readIfPresent(path) ?? "").join("");
    const id = /"sessionId":"([\w-]+)"/.exec(text.slice(Math.max(0, text.lastIndexOf('"sessionId":"'))))?.[1];
    const named = basename(dirname(this.directory)) === NAMED;
    return id ? { id, name: named ? decodeURIComponent(basename(this.directory)) : undefined } : undefined;
  }
}
