import { closeSync, openSync, readSync, writeSync } from "node:fs";
import { stripVTControlCharacters } from "node:util";
import { stoppedAmong } from "../context/jobs.ts";
import { RECORDER_VARIABLE } from "../protocol/recording.ts";
import { blockFor } from "../system/block.ts";
import { asBytes } from "../system/bytes.ts";
import { codeOf } from "../system/failure.ts";
import type { RecorderDirectory } from "./directory.ts";
import { DirectoryFollower, tellFirstShell } from "./first-shell.ts";
import { type Mark, MarkFilter } from "./marks.ts";
import type { Origin } from "./origin.ts";
import { type Inheritance, Pty, type Size } from "./pty.ts";
import { Records } from "./records.ts";
import { SecondStart } from "./second-start.ts";

const HUNG_UP = 129;
const LONGEST_RETRY_MS = 50;

/** Stands between the real terminal and the recorded shell, and hands on every byte but those of the marks. */
export class Relay {
  private readonly pty: Pty;
  private readonly secondStart = new SecondStart((bytes) => this.show(bytes));
  private readonly follower = new DirectoryFollower();
  /** Undefined after a fault in recording, which must not take the shell with it. */
  private records: Records | undefined = new Records(sizeOfTerminal);

  constructor(
    origin: Origin,
    inheritance: Inheritance,
    private readonly directory: RecorderDirectory,
    /** The first shell is a job of another on its terminal, which can continue it. */
    private readonly isJob: boolean,
    typedAhead: Buffer,
  ) {
    const key = randomKey();
    const marks = new MarkFilter(
      key,
      (bytes) => this.onOutput(bytes),
      (mark) => this.onMark(mark),
    );
    const variables = [...origin.variables, `${RECORDER_VARIABLE}=${asBytes(directory.path)}`];
    this.pty = new Pty({ ...origin, variables }, directory.keyFile, inheritance, sizeOfTerminal(), {
      output: (bytes) => marks.write(bytes),
      exit: (status) => this.onExit(status),
    });
    // At once, so that their second echo comes while it is still held back.
    this.type(typedAhead);
    directory.publishKey(this.pty.path, key);
    process.on("SIGWINCH", () => this.pty.copySize());
    this.pty.copySize(true);
    process.on("SIGHUP", () => this.end(HUNG_UP));
    process.stdin.on("data", (keys: Buffer) => {
      this.type(keys);
      this.record((records) => records.type(keys));
    });
    process.on("SIGCHLD", () => void this.followSuspension());
    process.stdin.on("end", () => this.end(HUNG_UP)).on("error", () => this.end(HUNG_UP));
    directory.serve(async (wanted) => {
      this.pty.drain();
      return (await this.records?.find(wanted)) ?? { unavailable: "the recorder has failed; open a new tab" };
    });
  }

  private onOutput(bytes: Buffer): void {
    this.secondStart.write(bytes);
    this.record((records) => records.write(bytes));
  }

  private onMark(mark: Mark): void {
    if (!this.secondStart.isOver) this.secondStart.end();
    if (mark.kind === "prompt") this.follower.atPrompt(mark.shellPid, mark.detail);
    this.record((records) => records.mark(mark));
  }

  private record(step: (records: Records) => void): void {
    this.follower.noteActivity();
    try {
      if (this.records) step(this.records);
    } catch {
      this.records = undefined;
    }
  }

  /** It blocks, so that a program which prints faster than the terminal draws waits, as it would without us. */
  private show(bytes: Buffer): void {
    for (let at = 0; at < bytes.length;) {
      try {
        at += writeSync(1, bytes, at);
      } catch (error) {
        if (codeOf(error) !== "EAGAIN") this.end(HUNG_UP);
        blockFor(1);
      }
    }
  }

  /** A long paste does not fit the terminal's queue, and Node cannot wait for room in that of a pty. */
  private type(keys: Buffer, retryMs = 0): void {
    const taken = this.pty.write(keys);
    if (taken === keys.length) return void process.stdin.resume();
    process.stdin.pause();
    const waitMs = taken > 0 ? 1 : Math.min(retryMs + 1, LONGEST_RETRY_MS);
    setTimeout(() => this.type(keys.subarray(taken), waitMs), waitMs);
  }

  /** After `suspend`, nobody on our terminal could continue the shell, so we stop in its place. */
  private async followSuspension(): Promise<void> {
    if ((await stoppedAmong([this.pty.pid])).length === 0) return;
    if (this.isJob) {
      this.pty.drain();
      process.stdin.setRawMode(false);
      process.kill(0, "SIGSTOP");
      process.stdin.setRawMode(true);
      this.pty.copySize(true);
    }
    process.kill(-this.pty.pid, "SIGCONT");
  }

  private onExit(status: number): void {
    if (this.secondStart.isOver) this.end(status);
    const said = stripVTControlCharacters(this.secondStart.end().toString()).trim().split(/\r?\n/).at(-1);
    tellFirstShell("plain", `the shell ended with status ${status} as it was started again${said ? `: ${said}` : ""}`);
    this.end();
  }

  private end(status?: number): never {
    if (status !== undefined) tellFirstShell("exit", status);
    this.directory.remove();
    this.pty.hangUp();
    process.exit(0);
  }
}

/** Puts the real terminal in raw mode, and resolves to the keys that it has echoed and nobody has read. */
export async function takeKeyboard(): Promise<Buffer> {
  process.stdin.setRawMode(true).read(0);
  // Node reads in the turn of its loop that lies between these two.
  await new Promise((resolve) => setImmediate(() => setImmediate(resolve)));
  return (process.stdin.read() as Buffer | null) ?? Buffer.alloc(0);
}

function sizeOfTerminal(): Size {
  return { columns: process.stdout.columns || 80, rows: process.stdout.rows || 24 };
}

/** Node's crypto module would add a tenth to our start and to our memory. */
function randomKey(): string {
  const bytes = Buffer.alloc(16);
  const fd = openSync("/dev/urandom", "r");
  readSync(fd, bytes);
  closeSync(fd);
  return bytes.toString("hex");
}
