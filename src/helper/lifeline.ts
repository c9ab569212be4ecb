import { existsSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { claudeHome } from "../claude/transcript.ts";
import { FLAG_FILES } from "../runtime/directory.ts";
import { sweepBeside } from "../runtime/upkeep.ts";
import { homeDirectory, lastingDirectoryFor } from "../settings/paths.ts";
import { PRIVATE_FILE } from "../system/files.ts";
import { onLines } from "../system/lines.ts";
import { buildStamp, installPath } from "../system/package-root.ts";
import { identify, isRunning } from "../system/processes.ts";
import { TIMERS } from "../system/timers.ts";
import { Helper } from "./helper.ts";
import { keepMemorySmall } from "./memory.ts";

/** The one timer of an idle helper. Every open shell has one, so it wakes less than once a second. */
const CHECK_MS = 1100;

/** A coprocess is rung on its stdin, whose end means that the shell is gone. A resident helper has only its socket. */
export type HelperKind = "coprocess" | "resident";

/** Runs a helper for as long as its shell lives. */
export function runHelper(directory: string, shellPid: number, kind: HelperKind): void {
  const home = installPath();
  const installed = buildStamp();
  const helper = new Helper(directory, shellPid, {
    nudgeShell: () => nudgeShell(directory, kind),
    makeWay(isIdle) {
      if (buildStamp(home) !== installed && isIdle()) close(false);
      return closing;
    },
  });
  const shell = identify(shellPid);
  // A shim that the waiter did not know for one may have forked us. It then has the pid that the shell takes for ours.
  const shim = kind === "coprocess" && process.ppid !== shellPid ? process.ppid : undefined;
  const shimIsGone = (): boolean => shim !== undefined && process.ppid !== shim;
  const shellIsGone = (): boolean => {
    if (kind === "resident") return !isRunning(shell) || existsSync(join(directory, FLAG_FILES.close));
    return shim === undefined ? process.ppid !== shellPid : !isRunning(shell);
  };
  let closing = false;

  function close(forGood: boolean): void {
    if (closing) return;
    closing = true;
    void helper.close(forGood).finally(() => process.exit(0));
  }

  if (kind === "coprocess") {
    onLines(process.stdin, (line) => {
      const [word, number = ""] = line.replace(/^\+/, "").split(" ");
      if (word === "close") close(true);
      if (shimIsGone()) close(shellIsGone());
      if (closing) return;
      if (word === "here") helper.channels.numbered(number)?.onPingAnswered?.();
      if (word === "stop") helper.channels.numbered(number)?.leave();
      if (word === "lost") helper.useFallbackDirectory();
      if (word === "hint" && /^\d*$/.test(number)) helper.hint(number);
      if (word === "ask" && /^\d+$/.test(number)) helper.ring(number);
    });
    process.stdin.on("end", () => close(true));
  }
  // Anyone may send TERM, but only the shell ends the conversation: it says "close" first.
  process.on("SIGTERM", () => setImmediate(() => setImmediate(close, shellIsGone())));
  setInterval(() => {
    if (closing) return;
    // A subshell that outlives the shell holds our stdin open.
    if (shellIsGone()) close(true);
    else if (shimIsGone() || (kind === "resident" && !helper.keepSocket())) close(false);
    else helper.restoreFiles();
    keepMemorySmall();
  }, CHECK_MS);
  setTimeout(() => void housekeeping(helper, directory), TIMERS.housekeeping);
  // After the question that woke us, if there is one, has started its claude.
  setImmediate(() => closing || helper.listen());
}

function nudgeShell(directory: string, kind: HelperKind): void {
  try {
    if (kind === "coprocess") writeSync(1, "\n");
    else writeFileSync(join(directory, FLAG_FILES.finished), "\n", { mode: PRIVATE_FILE });
  } catch {
    // The shell is gone, which the lifeline shows too.
  }
}

/** Nothing here blocks a question. Another shell may be removing the same things, so errors do not count. */
async function housekeeping(helper: Helper, directory: string): Promise<void> {
  const { env } = helper.context.current();
  await Promise.allSettled([
    import("../conversation/input-folders.ts").then(({ sweepInputs }) => sweepInputs(env)),
    sweepBeside(directory, 1),
    sweepBeside(lastingDirectoryFor(directory, env), 30),
    helper.door.session.catalog(env).prune([claudeHome(env), join(homeDirectory(env), ".claude")]),
  ]);
}
