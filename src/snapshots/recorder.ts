import { rmSync, utimesSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { claudeHome } from "../claude/transcript.ts";
import type { Writer } from "../claude/writing-tools.ts";
import { repositoryAround } from "../settings/project.ts";
import { lineage } from "../settings/repository.ts";
import { messageOf } from "../system/failure.ts";
import { isWithin, modifiedAt, stampOf } from "../system/files.ts";
import { readState, writeState } from "../system/state-files.ts";
import { Queue } from "../system/waiting.ts";
import { type Change, changedFiles, fileOf } from "./changes.ts";
import { addToJournal } from "./journal.ts";
import { destinationOf, statsOf, WHY } from "./present.ts";
import { addFile, addRepository, outcomeOf, type Snapshots, type Span, spanSchema } from "./span.ts";

const AFTER_THE_TURN = "what commands changed in the background, after the turn, is left out";
const SUBMODULES = "what commands changed inside submodules is left out";
const NO_REPOSITORY = "outside a git repository only the edit tools are covered, and not what commands changed";

/** The open span's file is touched this often, so that after a kill its time says until when claude was at work. */
const HEARTBEAT_MS = 200;
/** A tool goes on for a moment after its helper was killed. */
const KILL_MS = 300;

export interface FileReport {
  changed: string[];
  /** Why a snapshot failed. */
  problem?: string;
}

/** Takes the snapshots of one conversation. Nothing here rejects, since a tool is worth more than its record. */
export class Recorder {
  private readonly queue = new Queue();
  private open: { span: Span; snapshots: Snapshots; heartbeat: NodeJS.Timeout } | undefined;
  private unreported: { question: string; changes: Change[]; problem?: string } | undefined;
  /** A repository that git cannot scan in time would otherwise hold up every command. */
  private readonly tooSlow = new Map<string, string>();

  constructor(private readonly directory: string) {}

  /** Opens a span, or widens the one that is open, to cover this tool. */
  watch(writer: Writer): Promise<void> {
    return this.queue.add(async () => {
      const { question, launch } = writer;
      const snapshots = { directory: this.directory, env: launch.env };
      if (!this.open) await this.closeAbandoned(snapshots);
      const { span } = (this.open ??= {
        span: { question, began: Date.now(), scans: [], files: [] },
        snapshots,
        heartbeat: setInterval(() => this.beat(), HEARTBEAT_MS).unref(),
      });
      try {
        await this.cover(snapshots, span, writer);
        if (span.scans.length + span.files.length === 0) return;
        const isFirst = modifiedAt(this.openSpanPath) === undefined;
        writeState(this.openSpanPath, span);
        // It is compared with the times of folders, and the kernel stamps those by a clock that lags ours.
        if (isFirst) span.began = modifiedAt(this.openSpanPath) ?? span.began;
      } catch (error) {
        this.noteProblem(span, error);
      }
    });
  }

  /** For a span whose only tool has not run. */
  discard(): Promise<void> {
    return this.queue.add(() => Promise.resolve(this.forgetSpan()));
  }

  finish(): Promise<void> {
    return this.queue.add(async () => {
      if (this.open) await this.record(this.open.snapshots, this.open.span);
      this.forgetSpan();
    });
  }

  /** Settles once the spans that have ended are on record. */
  idle(): Promise<void> {
    return this.queue.add(() => Promise.resolve());
  }

  async reportOn(question: string): Promise<FileReport> {
    await this.idle();
    const { changes = [], problem } = this.unreported?.question === question ? this.unreported : {};
    return { changed: changedFiles(changes), problem };
  }

  /** Brings the journal up to date. The caller holds the conversation's lock. */
  settle(env: Snapshots["env"]): Promise<void> {
    return this.queue.add(async () =>
      this.open ? undefined : this.closeAbandoned({ directory: this.directory, env }),
    );
  }

  private get openSpanPath(): string {
    return join(this.directory, "open-span.json");
  }

  private async cover(
    snapshots: Snapshots,
    span: Span,
    { file: named, cwd, launch, isUnattended }: Writer,
  ): Promise<void> {
    const { env } = snapshots;
    if (named === undefined) {
      if (isUnattended) return void (span.gap = AFTER_THE_TURN);
      for (const root of new Set([cwd, launch.cwd].map((one) => repositoryAround(destinationOf(one), env)))) {
        if (root === undefined || this.tooSlow.has(root)) span.gap = root ? this.tooSlow.get(root) : NO_REPOSITORY;
        else await addRepository(snapshots, span, root).catch((error: Error) => this.giveUpOn(root, error));
        if (root && stampOf(join(root, ".gitmodules"))) span.gap ??= SUBMODULES;
      }
      return;
    }
    const file = destinationOf(resolve(cwd, named));
    // claude keeps its plans and its memory there.
    if (["plans", "projects"].some((name) => isWithin(file, destinationOf(join(claudeHome(env), name))))) return;
    const repository = repositoryAround(dirname(file), env);
    const root = repository ?? (isWithin(file, launch.cwd) ? launch.cwd : dirname(file));
    if (!repository) span.gap ??= NO_REPOSITORY;
    await addFile(snapshots, span, { root, isRepository: repository !== undefined }, file);
  }

  private giveUpOn(root: string, error: Error): never {
    if (error.message.startsWith("git took")) this.tooSlow.set(root, gapFor(error));
    throw error;
  }

  /** With `until`, the span ended then, and what has changed later is not claude's. */
  private async record(snapshots: Snapshots, span: Span, until = Infinity): Promise<void> {
    const { question, began } = span;
    const { changes: all, omissions } = await outcomeOf(snapshots, span).catch((error) => {
      this.noteProblem(span, error);
      return { changes: [], omissions: [] as { file: string; why: string }[] };
    });
    const late = new Set(until === Infinity ? [] : all.filter((change) => lastChangeOf(fileOf(change)) > until));
    const changes = all.filter((change) => !late.has(change));
    for (const change of late) omissions.push({ file: fileOf(change), why: WHY.afterKill });
    try {
      if (changes.length + omissions.length > 0 || span.gap)
        addToJournal(this.directory, { kind: "tools", question, began, changes, omissions, gap: span.gap });
      const report = this.reportFor(question);
      report.changes = report.changes.concat(changes);
    } catch (error) {
      this.noteProblem(span, error);
    }
  }

  /** A helper that was killed during a tool has left its span open. */
  private async closeAbandoned(snapshots: Snapshots): Promise<void> {
    const lastBeat = modifiedAt(this.openSpanPath);
    if (lastBeat === undefined) return;
    try {
      const span = readState(this.openSpanPath, spanSchema);
      if (span) await this.record(snapshots, span, lastBeat + HEARTBEAT_MS + KILL_MS);
    } catch {
      // A crash has torn the file, and the changes of that one span cannot be told any more.
    }
    this.forgetSpan();
  }

  private noteProblem(span: Span, error: unknown): void {
    span.gap = this.reportFor(span.question).problem = gapFor(error);
  }

  private reportFor(question: string): NonNullable<Recorder["unreported"]> {
    return this.unreported?.question === question ? this.unreported : (this.unreported = { question, changes: [] });
  }

  private beat(): void {
    try {
      utimesSync(this.openSpanPath, new Date(), new Date());
    } catch {
      // The file is written only once there is a snapshot.
    }
  }

  private forgetSpan(): void {
    clearInterval(this.open?.heartbeat);
    this.open = undefined;
    try {
      rmSync(this.openSpanPath);
    } catch {
      // A span with no snapshot has no file.
    }
  }
}

function gapFor(error: unknown): string {
  return `a snapshot failed, so /diff and /rewind may miss changes (${messageOf(error)})`;
}

/** A file that is gone shows it in the folder that it was in. */
function lastChangeOf(file: string): number {
  return lineage(file).map(statsOf).find(Boolean)?.ctimeMs ?? Infinity;
}
