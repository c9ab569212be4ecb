// The log that CC_SHELL_LOG asks for. People attach it to bug reports, so callers give it names and causes only:
// no question, no answer, no path and no variable's value.
import { closeSync, constants, fstatSync, ftruncateSync, openSync, readSync, writeSync } from "node:fs";
import { causeOf, Failure } from "./failure.ts";
import { PRIVATE_FILE } from "./files.ts";

export const MOST_LOG_BYTES = 1024 * 1024;
const LONGEST_LINE = 1000;
const LONGEST_UNFINISHED = 100_000;
const LINE_START = /^\d{4}-\d\d-\d\dT[\d:.]+Z \[/;

export interface LogTarget {
  path: string;
  /** Takes out of another program's words what the log must not hold. */
  conceal: (text: string) => string;
}

let target: LogTarget | undefined;

export function logTo(next: LogTarget | undefined): void {
  target = next;
}

/** It never throws, since no question may fail for the sake of its log. */
export function log(event: string): void {
  try {
    if (target) appendToLog(target.path, event);
  } catch {
    // The next request tries the file again, and tells the user.
  }
}

/** Logs what another program prints, in whole lines, since half of a secret could not be recognised. */
export function logLines(stream: NodeJS.ReadableStream, source: string): void {
  let unfinished = "";
  const take = (text: string): void => {
    if (!target) return;
    const lines = (unfinished + text).split("\n");
    unfinished = lines.pop()?.slice(0, LONGEST_UNFINISHED) ?? "";
    for (const line of target.conceal(lines.join("\n")).split("\n")) if (line.trim()) log(`${source}: ${line}`);
  };
  stream.on("data", take).on("end", () => take("\n"));
}

/** At its limit, a log loses its older half. So a file that holds anything else is refused. */
export function appendToLog(path: string, event: string): void {
  const line = `${new Date().toISOString()} [${process.pid}] ${event.replace(/\p{Cc}/gu, " ").slice(0, LONGEST_LINE)}\n`;
  let fd: number | undefined;
  try {
    // To open a FIFO would otherwise wait for its reader.
    fd = openSync(path, constants.O_RDWR | constants.O_APPEND | constants.O_CREAT | constants.O_NONBLOCK, PRIVATE_FILE);
    const stats = fstatSync(fd);
    if (!stats.isFile()) throw new Failure("it is not a regular file");
    if (stats.size > 0 && !LINE_START.test(partOf(fd, 0, 40).toString()))
      throw new Failure("it holds something other than our log");
    if (stats.size + Buffer.byteLength(line) > MOST_LOG_BYTES) {
      const newer = partOf(fd, stats.size - MOST_LOG_BYTES / 2, MOST_LOG_BYTES / 2);
      ftruncateSync(fd);
      writeSync(fd, newer.subarray(newer.indexOf("\n") + 1));
    }
    writeSync(fd, line);
  } catch (error) {
    throw new Failure(`CC_SHELL_LOG: nothing is written to ${path}: ${causeOf(error)}`);
  } finally {
    if (fd !== undefined) closeSync(fd);
  }
}

function partOf(fd: number, position: number, length: number): Buffer {
  const bytes = Buffer.alloc(length);
  return bytes.subarray(0, readSync(fd, bytes, 0, length, position));
}
