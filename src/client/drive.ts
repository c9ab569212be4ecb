import { failureStatusFor } from "../ask/options/parse.ts";
import type { Execute, Outcome, Request } from "../protocol/request.ts";
import { openOutput, ProcessAsker } from "./process-asker.ts";

export interface Driven extends Outcome {
  stoppedBy?: NodeJS.Signals;
}

/** Serves a request on this process's stdio, and the REPL if it asks for that. */
export async function drive(request: Request, execute: Execute): Promise<Driven> {
  const once = async (one: Request): Promise<Driven> => {
    const asker = new ProcessAsker();
    const display = one.display.stdoutIsTerminal ? { ...one.display, rows: process.stdout.rows || 24 } : one.display;
    const outcome = await execute({ ...one, display }, asker);
    await asker.drained();
    asker.stopHandlingSignals();
    if (!asker.writeFailed) return { ...outcome, stoppedBy: asker.stoppedBy };
    asker.err(`${one.name}: the answer could not be written; is the disk full?\n`);
    return { ...outcome, status: failureStatusFor(one.args) };
  };
  const outcome = await once(request);
  if (outcome.needs !== "repl") return outcome;
  openOutput();
  const { runRepl } = await import("./repl.ts");
  // In the REPL, Ctrl+C ends only the turn.
  process.on("SIGINT", () => {});
  return runRepl(request, async (entry) => {
    const answered = await once(entry);
    return answered.stoppedBy && answered.stoppedBy !== "SIGINT" ? exitAs(answered) : answered;
  });
}

export function exitAs({ status, stoppedBy }: Driven): never {
  // Node ignores SIGPIPE, so its status has to be given by hand.
  if (stoppedBy && stoppedBy !== "SIGPIPE") {
    process.removeAllListeners(stoppedBy);
    process.kill(process.pid, stoppedBy);
  }
  process.exit(stoppedBy === "SIGPIPE" ? 141 : status);
}
