import type { Attachment } from "../../claude/message.ts";
import { excerpt } from "../../context/excerpt.ts";
import { TEXTS } from "../briefing/texts.ts";
import { noteOf } from "../context/attach.ts";

/** With one more batch and claude's own prompt, this stays below the point where the smallest context is compacted. */
const FULL_BYTES = 150_000;
const FULL_TOKENS = 120_000;
/** What the framing of an exchange takes, so that many tiny ones fill it too. */
const BYTES_PER_EXCHANGE = 500;
const NOTES_BYTES = 8000;
const REPORTS_KEPT = 20;
const REPORT_BYTES = 1000;

/** What a new claude must be told of a stream so far. It stays bounded: old lines give way to claude's notes on them. */
export class StreamMemory {
  private notes: string | undefined;
  private earlierReports: string[] = [];
  private exchanges: { lines: string; you_said: string }[] = [];
  private bytes = 0;
  private tokens = 0;

  get isFull(): boolean {
    return this.bytes > FULL_BYTES || this.tokens > FULL_TOKENS;
  }

  get recap(): Attachment[] {
    const { notes, earlierReports, exchanges } = this;
    if (!notes && earlierReports.length + exchanges.length === 0) return [];
    return [noteOf(TEXTS.recap, { your_notes: notes, earlier_reports: earlierReports, since_then: exchanges })];
  }

  /** `tokens` is claude's count of its context, which also has what its tools have read. */
  add(lines: string, report: string, tokens = 0): void {
    this.exchanges.push({ lines, you_said: report });
    this.bytes += Buffer.byteLength(lines + report) + BYTES_PER_EXCHANGE;
    this.tokens = tokens;
  }

  /** Without new notes, the last ones stay. */
  condense(notes: string | undefined): void {
    const reports = this.exchanges.flatMap(({ you_said: report }) => (report ? excerpt(report, REPORT_BYTES) : []));
    this.earlierReports = [...this.earlierReports, ...reports].slice(-REPORTS_KEPT);
    this.notes = notes ? excerpt(notes, NOTES_BYTES) : this.notes;
    this.exchanges = [];
    this.bytes = 0;
    this.tokens = 0;
  }
}
