// The coprocess, once it has woken. Usage: helper.js DIRECTORY SHELL_PID
// Its stdin is the shell's doorbell and lifeline.
import { writeSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { claudeHome } from "../claude/transcript.ts";
import { stampOf } from "../system/files.ts";
import { onLines } from "../system/lines.ts";
import { Helper } from "./helper.ts";
import { sweepBeside } from "./runtime-directory.ts";

const PARENT_CHECK_MS = 400;
const HOUSEKEEPING_DELAY_MS = 30_000;

const [directory = "", shell = ""] = process.argv.slice(2);
const shellPid = Number(shell);
const entry = fileURLToPath(import.meta.url);
const installed = stampOf(entry);
const helper = new Helper(directory, shellPid, nudgeShell);
let closing = false;

// Without job control we share the shell's process group, and so get what the terminal sends it.
for (const signal of ["SIGINT", "SIGQUIT", "SIGTSTP", "SIGHUP"] as const) process.on(signal, () => {});
// Anyone may send TERM, and only the shell ends the conversation: it says "close" first.
process.on("SIGTERM", () => setImmediate(() => setImmediate(close, process.ppid !== shellPid)));
onLines(process.stdin, take);
process.stdin.on("end", () => close(true));
// A subshell that outlives the shell holds the lifeline open.
setInterval(() => process.ppid !== shellPid && close(true), PARENT_CHECK_MS);
setTimeout(housekeeping, HOUSEKEEPING_DELAY_MS);
helper.settleIn();

function take(line: string): void {
  const [word, number = ""] = line.split(" ");
  if (word === "close") close(true);
  if (closing) return;
  if (word === "here") helper.channels.pingAnswered(number);
  if (word === "lost") helper.takeRefuge();
  if (word === "hint") helper.hint();
  // After an upgrade in place, the code that we load on demand is gone; the shell starts a new helper.
  if (word === "ask" && /^\d+$/.test(number))
    helper.ring(number, stampOf(entry) === installed ? undefined : () => close(false));
}

function nudgeShell(): void {
  try {
    writeSync(1, "\n");
  } catch {
    // The shell is gone, which the lifeline shows too.
  }
}

function close(forGood: boolean): void {
  if (closing) return;
  closing = true;
  void helper.close(forGood).finally(() => process.exit(0));
}

function housekeeping(): void {
  try {
    const { env } = helper.context.current();
    sweepBeside(directory);
    helper.host.catalog(env).prune(claudeHome(env));
  } catch {
    // Another shell may be removing the same things.
  }
}
