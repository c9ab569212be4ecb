import { holdsPrivateCommand } from "../ask/context/private-paste.ts";
import type { Circumstances, RecorderReply, Wanted } from "../protocol/recording.ts";
import { Queue } from "../system/waiting.ts";
import { FullScreenFilter } from "./full-screen.ts";
import type { Mark } from "./marks.ts";
import { PrivateJobs } from "./private-jobs.ts";
import { Ring } from "./ring.ts";
import { TypedLines } from "./typed-lines.ts";

export const HEAD_BYTES = 256 * 1024;
export const TAIL_BYTES = 768 * 1024;
export const TOTAL_BYTES = 4 * 1024 * 1024;
/** As many lines as a helper remembers. */
const RECORDS_KEPT = 300;

const NOT_KEPT = { unavailable: "the recorder has not kept it" };
const MIXED = { unavailable: "a job that a private line started may have printed amid it" };

/** The line that a shell is on. */
interface OpenLine extends Pick<Circumstances, "hasEntry" | "isPadded"> {
  shellPid: number;
  isOver: boolean;
}

/** A line that has ended. Its head and its tail stand one after the other in the archive. */
interface Kept extends Required<Wanted> {
  circumstances: Circumstances;
  positions: [head: number, tail: number, end: number];
  omitted: number;
  isMixed?: true;
}

/** What the last commands have printed, cut up by the marks of their shells. */
export class Records {
  private readonly head = new Ring(HEAD_BYTES);
  private readonly tail = new Ring(TAIL_BYTES);
  private readonly archive = new Ring(TOTAL_BYTES);
  private readonly fullScreen = new FullScreenFilter((bytes) => this.append(bytes));
  private readonly privateJobs = new PrivateJobs();
  private readonly jobChecks = new Queue();
  private readonly typedLines = new TypedLines();
  private lineBegan = Date.now();
  private kept: Kept[] = [];
  private open: OpenLine | undefined;

  constructor(private readonly size: () => Pick<Circumstances, "columns" | "rows">) {}

  write(bytes: Buffer): void {
    if (this.open && !this.open.isOver) this.fullScreen.write(bytes);
  }

  /** What the user sends to the terminal. */
  type(keys: Buffer): void {
    const isRunning = this.open && !this.open.hasEntry && !this.fullScreen.isShowing;
    if (isRunning && this.typedLines.enterPrivateLine(keys)) this.forgetOpenLine();
  }

  mark({ kind, shellPid, detail }: Mark): void {
    // The marks of a shell that a command has started take the place of that command, private lines and all.
    const open = this.open?.shellPid === shellPid ? this.open : undefined;
    switch (kind) {
      case "ready":
        // A shell that `exec` has put in the place of another has its pid, and counts from 1 again.
        this.kept = this.kept.filter((line) => line.shellPid !== shellPid);
        break;
      case "prompt":
        this.lineBegan = Date.now();
        return this.begin(shellPid, true);
      case "start":
        if (open?.hasEntry) this.lineBegan = Date.now();
        if (/^\s/.test(detail)) return this.forgetOpenLine();
        // bash marks each command of a paste.
        if (!open || open.hasEntry) this.begin(shellPid, false);
        break;
      case "end":
        if (open) this.open = { ...open, isOver: true, isPadded: detail === "1" };
        break;
      case "keep":
      case "hide": {
        const isPrivate = kind === "hide" || holdsPrivateCommand(detail.slice(detail.indexOf(";") + 1));
        this.checkJobs(
          shellPid,
          isPrivate ? this.lineBegan : undefined,
          open && !isPrivate ? this.keep(open, parseInt(detail)) : undefined,
        );
        this.forgetOpenLine();
      }
    }
  }

  /** It waits for what is being found out about private jobs. */
  find({ shellPid, number }: Wanted): Promise<RecorderReply> {
    return this.jobChecks.add(() =>
      Promise.resolve(number === undefined ? this.running(shellPid) : this.ended(shellPid, number)),
    );
  }

  private running(shellPid: number): RecorderReply {
    const { open, head, tail } = this;
    if (open?.shellPid !== shellPid) return NOT_KEPT;
    if (this.privateJobs.areRunning) return MIXED;
    const parts = { head: base64(head.parts()), tail: base64(tail.parts()) };
    return { ...this.circumstancesOf(open), ...parts, omitted: tail.oldest };
  }

  private ended(shellPid: number, number: number): RecorderReply {
    const line = this.kept.findLast((one) => one.shellPid === shellPid && one.number === number);
    if (!line || line.positions[0] < this.archive.oldest) return NOT_KEPT;
    if (line.isMixed) return MIXED;
    const [head, tail, end] = line.positions;
    const parts = { head: base64(this.archive.parts(head, tail)), tail: base64(this.archive.parts(tail, end)) };
    return { ...line.circumstances, ...parts, omitted: line.omitted };
  }

  private begin(shellPid: number, hasEntry: boolean): void {
    this.forgetOpenLine();
    this.open = { shellPid, hasEntry, isPadded: false, isOver: false };
  }

  private append(bytes: Buffer): void {
    const room = HEAD_BYTES - this.head.written;
    if (room > 0) this.head.write(bytes.subarray(0, room));
    if (bytes.length > room) this.tail.write(bytes.subarray(room));
  }

  private keep(open: OpenLine, number: number): Kept {
    const { archive, head, tail } = this;
    const store = (ring: Ring): number => {
      for (const part of ring.parts()) archive.write(part);
      return archive.written;
    };
    const positions: Kept["positions"] = [archive.written, store(head), store(tail)];
    const circumstances = this.circumstancesOf(open);
    const line = { shellPid: open.shellPid, number, circumstances, positions, omitted: tail.oldest };
    this.kept = [...this.kept, line].slice(-RECORDS_KEPT);
    return line;
  }

  private checkJobs(shellPid: number, privateSince: number | undefined, line: Kept | undefined): void {
    void this.jobChecks.add(async () => {
      const isMixed = await this.privateJobs.afterLine(shellPid, privateSince).catch(() => true);
      if (!isMixed || !line) return;
      line.isMixed = true;
      this.archive.erase(line.positions[0], line.positions[2]);
    });
  }

  private circumstancesOf({ hasEntry, isPadded }: OpenLine): Circumstances {
    return { ...this.size(), hasEntry, isPadded };
  }

  private forgetOpenLine(): void {
    this.open = undefined;
    this.head.clear();
    this.tail.clear();
    this.fullScreen.reset();
    this.typedLines.reset();
  }
}

function base64(parts: Buffer[]): string {
  return Buffer.concat(parts).toString("base64");
}
