import { createReadStream } from "node:fs";
import { displayOf } from "../protocol/display.ts";
import { environmentOf } from "../protocol/environment.ts";
import type { Asker, KeyListener, Program, ProgramEnd, Request } from "../protocol/request.ts";
import { codeOf, interruption } from "../system/failure.ts";
import { standardInput } from "../system/fifo-reader.ts";
import { isInForeground } from "../system/foreground.ts";
import type { Keyboard } from "./keyboard.ts";
import { stdioOfProcess } from "./own-stdio.ts";

/** What this process would ask, going by its own surroundings. */
export function requestOfProcess(args: string[]): Request {
  const { stdin, ...terminal } = stdioOfProcess();
  return {
    args,
    cwd: currentDirectory(),
    env: environmentOf(process.env, process.umask()),
    variables: process.env,
    stdin,
    display: displayOf(terminal, process.env),
    shell: process.env.SHELL?.split("/").at(-1) ?? "sh",
    name: "cc-shell ask",
  };
}

/** This process's own stdio and terminal, for one request. */
export class ProcessAsker implements Asker {
  private readonly stop = new AbortController();
  readonly signal = this.stop.signal;
  /** The signal that this process should die of, so that a loop or a script around it ends too. */
  stoppedBy: NodeJS.Signals | undefined;
  /** Stdout failed, and not because its reader left. */
  writeFailed = false;
  private inProgram = false;
  private keyboard: Promise<Keyboard | undefined> | undefined;
  private written: Promise<unknown> = Promise.resolve();
  private readonly onSignal = (name: NodeJS.Signals): void => {
    if (this.inProgram && name === "SIGINT") return;
    this.stoppedBy ??= name;
    this.stop.abort(interruption());
  };

  constructor() {
    for (const name of STOP_SIGNALS) process.on(name, this.onSignal);
  }

  /** Setting up the streams takes a millisecond, which is best spent while claude works. */
  placed(): void {
    openOutput();
  }

  out(text: string): void {
    openOutput();
    this.written = new Promise<void>((resolve) =>
      process.stdout.write(text, (error) => resolve(error ? this.cannotWrite(error) : undefined)),
    );
  }

  err(text: string): void {
    openOutput();
    process.stderr.write(text);
  }

  inForeground(): boolean {
    return isInForeground(process.pid);
  }

  open(path?: string): ReturnType<Asker["open"]> {
    return path ? createReadStream(path) : standardInput();
  }

  async drained(): Promise<void> {
    await this.written;
  }

  prompt: Asker["prompt"] = async (prompt, withdrawn) =>
    (await import("./prompt.ts")).promptOnTerminal(prompt, withdrawn, await this.keyboard);

  takeKeyboard(listener: KeyListener): void {
    this.keyboard = import("./keyboard.ts").then(({ Keyboard }) => Keyboard.take(listener));
  }

  async releaseKeyboard(): Promise<void> {
    const { keyboard } = this;
    this.keyboard = undefined;
    (await keyboard)?.release();
  }

  async runProgram(program: Program): Promise<ProgramEnd> {
    this.inProgram = true;
    const end = await (await import("./run-program.ts")).runProgram(program, this.signal);
    this.inProgram = false;
    return end;
  }

  stopHandlingSignals(): void {
    for (const name of STOP_SIGNALS) process.off(name, this.onSignal);
  }

  private cannotWrite(error: Error): void {
    if (["EPIPE", "ECONNRESET"].includes(codeOf(error) ?? "")) return this.onSignal("SIGPIPE");
    this.writeFailed ||= !this.signal.aborted;
    this.stop.abort(interruption());
  }
}

let outputIsOpen = false;

/** A reader that left shows in the callback of the write, so the event is ignored. */
export function openOutput(): void {
  if (outputIsOpen) return;
  outputIsOpen = true;
  for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});
}

const STOP_SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

function currentDirectory(): string {
  try {
    return process.cwd();
  } catch {
    // It was deleted; the question's own check says so.
    return process.env.PWD ?? "";
  }
}
