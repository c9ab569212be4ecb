import { inspectShell, type ShellProcess } from "../context/shell-process.ts";
import { readableTerminal } from "../context/terminals/table.ts";
import { RECORDER_TITLE, RECORDER_VARIABLE, REFUSAL_VARIABLE } from "../protocol/recording.ts";
import { Failure, messageOf, STATUS, usageError } from "../system/failure.ts";
import { preferSmallMemory } from "../system/small-memory.ts";
import { NEVER } from "../system/waiting.ts";
import { RecorderDirectory } from "./directory.ts";
import { tellFirstShell } from "./first-shell.ts";
import { canStartAgain, originOf, runsOneCommand } from "./origin.ts";
import { type Inheritance, requireRecorderParts } from "./pty.ts";
import { Relay, takeKeyboard } from "./relay.ts";

export interface Order extends Inheritance {
  /** The value of CC_SHELL_RECORD. */
  mode: string;
  shellPid: number;
  /** That of shell/recorder.sh. */
  keeperPid: number;
}

/** Runs the shell again on a pty, or else tells it why it stays as it is. */
export async function startRecorder(order: Order): Promise<void> {
  let directory: RecorderDirectory | undefined;
  try {
    const { lineage } = await requireNeed(order);
    const origin = originOf(order.shellPid);
    if (runsOneCommand(origin)) throw new Failure("this shell was started to run one command");
    if (!canStartAgain(origin)) throw new Failure("this shell was given an rc file that can be read only once");
    const isOurs = (variable: string): boolean =>
      [RECORDER_VARIABLE, REFUSAL_VARIABLE].includes(variable.split("=")[0] ?? "");
    origin.variables = origin.variables.filter((variable) => !isOurs(variable));
    // Before any key is read, since those belong to the plain shell if we cannot start.
    requireRecorderParts();
    directory = new RecorderDirectory(order.keeperPid);
    process.title = RECORDER_TITLE;
    new Relay(origin, order, directory, lineage.length > 1, await takeKeyboard());
  } catch (error) {
    directory?.remove();
    tellFirstShell(error instanceof Failure && error.status === STATUS.usage ? "say" : "plain", messageOf(error));
    process.exit(0);
  }
  preferSmallMemory();
  // An interactive shell outlives all of these, and USR1 would start Node's debugger.
  for (const signal of ["SIGTERM", "SIGINT", "SIGQUIT", "SIGTSTP", "SIGUSR1"] as const) process.on(signal, () => {});
  // Whatever has gone wrong, the keys and the output must go on flowing.
  process.on("uncaughtException", () => {});
}

async function requireNeed({ mode, shellPid }: Order): Promise<ShellProcess> {
  if (mode !== "auto" && mode !== "always")
    throw usageError(`CC_SHELL_RECORD must be "auto", "always" or "off", not ${JSON.stringify(mode)}`);
  const shell = await inspectShell(shellPid, NEVER);
  // The variable that tells a shell so may have been cleared, and each recorder would then start another.
  if (shell.host.startsWith(RECORDER_TITLE))
    throw new Failure(`this shell is below a recorder, but has lost ${RECORDER_VARIABLE}`);
  const terminal = mode === "auto" && readableTerminal(shell, process.env);
  if (terminal) throw new Failure(`${terminal.name} is read without it`);
  return shell;
}
