import { isAscii, isUtf8 } from "node:buffer";
import { closeSync, constants, existsSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";
import stringWidth from "string-width";
import { Failure } from "../../system/failure.ts";
import { sleep } from "../../system/waiting.ts";
import type { Dump } from "../search/rows.ts";
import { DEADLINE_MS, inPrivateDirectory } from "./programs.ts";
import type { Access, Read } from "./terminal.ts";

/**
 * screen has two ways to name our window, and neither is safe alone. WINDOW names another once windows have been
 * renumbered, and the tty on stdin stands for the window in front while ours is out of sight. So the two must agree.
 */
export const read: Read = (access) =>
  inPrivateDirectory(async (directory) => {
    const { STY, WINDOW } = access.variables;
    if (!STY || !WINDOW) throw new Failure("STY and WINDOW are not exported in this shell");
    const byNumber = join(directory, "number");
    const byTty = join(directory, "tty");
    const done = join(directory, "done");
    // The @ keeps screen from announcing each file.
    await send(access, ["-p", WINDOW, "-X", "@hardcopy", "-h", byNumber]);
    await send(access, ["-X", "@hardcopy", "-h", byTty]);
    // -X returns before the file is written. Commands are carried out in order, so one more file says when it is.
    await send(access, ["-X", "@hardcopy", done]);
    await waitForFile(done, access.signal);
    const copy = readFileSync(byTty);
    if (!existsSync(byNumber) || aboveLastRow(copy) !== aboveLastRow(readFileSync(byNumber)))
      throw new Failure("this window of screen is out of sight, or WINDOW is no longer its number");
    return decode(copy);
  });

async function send({ shell, run }: Access, args: string[]): Promise<void> {
  const stdin = openSync(shell.tty, constants.O_RDWR | constants.O_NOCTTY);
  try {
    await run("screen", args, { stdin });
  } finally {
    closeSync(stdin);
  }
}

async function waitForFile(path: string, signal: AbortSignal): Promise<void> {
  for (const deadline = performance.now() + DEADLINE_MS; !existsSync(path); await sleep(5)) {
    signal.throwIfAborted();
    if (performance.now() > deadline) throw new Failure("screen wrote no copy of the window; it may be too old");
  }
}

/** A spinner may be turning on the last. */
function aboveLastRow(copy: Buffer): string {
  const text = copy.toString("latin1").trimEnd();
  return text.slice(0, text.lastIndexOf("\n") + 1);
}

/** In a UTF-8 window, screen 4 writes only the lowest byte of each character, and 0xff for a wide one's second cell. */
function decode(bytes: Buffer): Dump {
  if (isUtf8(bytes) && !isAscii(bytes)) return { text: bytes.toString(), wrapped: true };
  return { text: printable(bytes.toString("latin1")), wrapped: true, spell };
}

function spell(text: string): string {
  const cellsOf = (character: string): string =>
    stringWidth(character) === 2 ? "??" : String.fromCharCode(character.codePointAt(0)! & 0xff);
  return printable(text.replace(/[^\0-\xff]/gu, cellsOf));
}

function printable(text: string): string {
  return text.replace(/.\xff/g, "??").replace(/[\0-\x08\x0b-\x1f\x7f-\x9f]/g, "?");
}
