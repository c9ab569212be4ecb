import {
  closeSync,
  existsSync,
  fstatSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  readFileSync,
  realpathSync,
  rmSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { dirname } from "node:path";
import { causeOf, codeOf, Failure } from "../system/failure.ts";
import { cannotWrite } from "../system/files.ts";

/** Each character stands for a byte. Undefined if there is no such file. */
export function readRcFile(path: string): string | undefined {
  try {
    return readFileSync(path, "latin1");
  } catch (error) {
    if (codeOf(error) === "ENOENT") return undefined;
    throw new Failure(`cannot read ${path}: ${causeOf(error)}`);
  }
}

/** In place, so that a link stays a link, and the file keeps its owner and its mode. Undefined removes the file. */
export function writeRcFile(path: string, text: string | undefined): void {
  try {
    if (text === undefined) return rmSync(realpathSync(path));
    mkdirSync(dirname(path), { recursive: true });
    if (existsSync(path)) overwrite(path, Buffer.from(text, "latin1"));
    else writeFileSync(path, text, "latin1");
  } catch (error) {
    throw cannotWrite(path, error);
  }
}

function overwrite(path: string, bytes: Buffer): void {
  const fd = openSync(path, "r+");
  let length = fstatSync(fd).size;
  try {
    // The new end comes first, so that a full disk is noticed while the old text is still whole.
    for (let at = length; at < bytes.length;) at += writeSync(fd, bytes, at, bytes.length - at, at);
    writeSync(fd, bytes, 0, bytes.length, 0);
    length = bytes.length;
  } finally {
    ftruncateSync(fd, length);
    closeSync(fd);
  }
}
