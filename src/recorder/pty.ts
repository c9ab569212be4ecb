import { spawnSync } from "node:child_process";
import { constants, openSync, readFileSync, readSync, writeSync } from "node:fs";
import type { SocketConstructorOpts } from "node:net";
import { dirname, resolve } from "node:path";
import { ReadStream } from "node:tty";
import { codeOf, Failure } from "../system/failure.ts";
import { findProgram } from "../system/find-program.ts";
import { loadOptional } from "../system/optional-package.ts";
import { packagePath } from "../system/package-root.ts";
import type { Origin } from "./origin.ts";

/**
 * The native part of node-pty, whose version is pinned for it. The class around that part allocates for every read,
 * which takes memory and time, and it drops what a shell printed just before its exit.
 */
type Fork = (
  program: string,
  args: string[],
  variables: string[],
  cwd: string,
  columns: number,
  rows: number,
  uid: -1,
  gid: -1,
  utf8: true,
  helper: string,
  onExit: (code: number, signal: number) => void,
) => { fd: number; pid: number; pty: string };

/** What the shell that the terminal started had, and a child of Node would not. */
export interface Inheritance {
  /** As `stty -g` prints them. */
  modes: string;
  /** Node raises its limit of open files. */
  openFiles: string;
}

export interface PtyListener {
  /** The bytes are overwritten by the next read. */
  output(bytes: Buffer): void;
  exit(status: number): void;
}

export interface Size {
  columns: number;
  rows: number;
}

const PREPARE_AND_START = 'ulimit -Sn "$1"; stty "$2"; until [ -s "$3" ]; do sleep 0.01; done; exec "$4" "$5" "$6"';
/** More than a terminal's queue holds. */
const MOST_READS = 64;

/** A shell on a terminal of our own. */
export class Pty {
  readonly path: string;
  readonly pid: number;
  private readonly fd: number;
  private readonly perl: string;
  /** As text, since a tab may outlive the package. */
  private readonly sizeCopier = readFileSync(packagePath("shell", "copy-size.pl"), "utf8");
  private readonly buffer = Buffer.alloc(64 * 1024);
  private readonly reader: ReadStream;

  /** The shell starts only once `keyFile` is written, for which the caller needs `path`. */
  constructor(
    origin: Origin,
    keyFile: string,
    { modes, openFiles }: Inheritance,
    { columns, rows }: Size,
    private readonly listener: PtyListener,
  ) {
    const { fork, helper, perl } = requireRecorderParts();
    this.perl = perl;
    const script = packagePath("shell", "start-recorded.pl");
    const args = ["-c", PREPARE_AND_START, "sh", openFiles, modes, keyFile, perl, script, origin.program];
    const { fd, pid, pty } = fork(
      "/bin/sh",
      args,
      variablesFor(origin),
      "",
      columns,
      rows,
      -1,
      -1,
      true,
      helper,
      (code, signal) => {
        this.drain();
        listener.exit(signal ? 128 + signal : code);
      },
    );
    this.fd = fd;
    this.pid = pid;
    this.path = pty;
    // Without this, libuv would take the shell's exit for the end of the output, however much of that is unread.
    openSync(pty, constants.O_RDWR | constants.O_NOCTTY);
    const callback = (length: number): boolean => {
      listener.output(this.buffer.subarray(0, length));
      return true;
    };
    this.reader = new ReadStream(fd, { onread: { buffer: this.buffer, callback } } as SocketConstructorOpts);
    this.reader.on("error", () => {}).resume();
  }

  /** Returns how many of the bytes the terminal has taken. */
  write(bytes: Buffer): number {
    try {
      return this.reader.destroyed ? bytes.length : writeSync(this.fd, bytes);
    } catch (error) {
      return codeOf(error) === "EAGAIN" ? 0 : bytes.length;
    }
  }

  /** Hands on what has been printed by now. */
  drain(): void {
    for (let reads = 0, length = 1; reads < MOST_READS && length > 0 && !this.reader.destroyed; reads++) {
      try {
        length = readSync(this.fd, this.buffer);
      } catch {
        return;
      }
      this.listener.output(this.buffer.subarray(0, length));
    }
  }

  /** Gives it the size of the real terminal, in cells and in pixels. As we take that one over, it is readied too. */
  copySize(takesOver = false): void {
    // Node would make a descriptor below 3 blocking, for us too, so ours goes as 3.
    spawnSync(this.perl, ["-e", this.sizeCopier, ...(takesOver ? ["takes-over"] : [])], {
      stdio: [1, "ignore", "ignore", this.fd],
      env: { PATH: searchPath() },
      timeout: 2000,
      killSignal: "SIGKILL",
    });
  }

  /** The kernel then tells the shell, as it does when a window is closed. */
  hangUp(): void {
    this.reader.destroy();
  }
}

/** Throws a Failure that names what is missing. */
export function requireRecorderParts(): { fork: Fork; helper: string; perl: string } {
  const perl = findProgram("perl", searchPath());
  if (!perl) throw new Failure("it needs perl, which was not found");
  return { ...loadNodePty(), perl };
}

function searchPath(): string {
  return `/usr/bin:/bin:${process.env.PATH ?? ""}`;
}

/** shell/start-recorded.pl unpacks these. Under their own names, sh and perl would act on some and change others. */
function variablesFor({ args, variables }: Origin): string[] {
  const numbered = (prefix: string, texts: string[]): string[] => texts.map((text, at) => `${prefix}${at}=${text}`);
  return [`PATH=${searchPath()}`, ...numbered("ARGUMENT_", args), ...numbered("VARIABLE_", variables)];
}

function loadNodePty(): { fork: Fork; helper: string } {
  type Loader = { loadNativeModule(name: string): { dir: string; module: { fork: Fork } } };
  const { exports, path } = loadOptional<Loader>("node-pty/lib/utils.js");
  try {
    const { dir, module } = exports.loadNativeModule("pty");
    return { fork: module.fork, helper: resolve(dirname(path), dir, "spawn-helper") };
  } catch {
    throw new Failure(
      `node-pty has no build that loads here; build one with \`npm rebuild\` in ${resolve(path, "../..")}`,
    );
  }
}
