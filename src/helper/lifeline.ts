import { writeSync } from "node:fs";
import { claudeHome } from "../claude/transcript.ts";
import { stampOf } from "../system/files.ts";
import { onLines } from "../system/lines.ts";
import { TIMERS } from "../system/timers.ts";
import { Helper } from "./helper.ts";
import { collectLargeGarbage } from "./memory.ts";
import { sweepBeside } from "./runtime-directory.ts";

const PARENT_CHECK_MS = 400;

/** Stdin is the shell's doorbell, a word a line, and its end means that the shell is gone. */
export function serveShell(directory: string, shellPid: number, entry: string): void {
  const installed = stampOf(entry);
  const helper = new Helper(directory, shellPid, nudgeShell);
  let closing = false;

  function close(forGood: boolean): void {
    if (closing) return;
    closing = true;
    void helper.close(forGood).finally(() => process.exit(0));
  }

  onLines(process.stdin, (line) => {
    const [word, number = ""] = line.replace(/^\+/, "").split(" ");
    if (word === "close") close(true);
    if (closing) return;
    if (word === "here") helper.channels.numbered(number)?.onPingAnswered?.();
    if (word === "stop") helper.channels.numbered(number)?.leave();
    if (word === "lost") helper.takeRefuge();
    if (word === "hint" && /^\d*$/.test(number)) helper.hint(number);
    // After an upgrade in place, the code that we load on demand is gone; the shell starts a new helper.
    if (word === "ask" && /^\d+$/.test(number))
      helper.ring(number, stampOf(entry) === installed ? undefined : () => close(false));
  });
  process.stdin.on("end", () => close(true));
  // Anyone may send TERM, but only the shell ends the conversation: it says "close" first.
  process.on("SIGTERM", () => setImmediate(() => setImmediate(close, process.ppid !== shellPid)));
  // A subshell that outlives the shell holds the lifeline open.
  setInterval(() => process.ppid !== shellPid && close(true), PARENT_CHECK_MS);
  setInterval(collectLargeGarbage, PARENT_CHECK_MS);
  setTimeout(housekeeping, TIMERS.housekeeping, helper, directory);
  helper.settleIn();
}

function nudgeShell(): void {
  try {
    writeSync(1, "\n");
  } catch {
    // The shell is gone, which the lifeline shows too.
  }
}

function housekeeping(helper: Helper, directory: string): void {
  try {
    const { env } = helper.context.current();
    sweepBeside(directory);
    helper.host.catalog(env).prune(claudeHome(env));
  } catch {
    // Another shell may be removing the same things.
  }
}
