import type { Outcome } from "../../protocol/request.ts";
import { usageError } from "../../system/failure.ts";
import { inForegroundNow } from "../../system/foreground.ts";
import type { Call } from "../call/call.ts";

/** Prints what a command looked up: its data with --json, else the text. */
export function show({ screen, options }: Call, data: unknown, text: string): Outcome {
  if (options.json || text) screen.print(options.json ? JSON.stringify(data) : text);
  return { status: 0 };
}

/** Confirms what a command changed. That is a notice, so stdout stays empty without --json. */
export function confirm(call: Call, data: unknown, message: string): Outcome {
  const { unsaved } = call.session.saved;
  if (unsaved) call.screen.notice(`${unsaved}. This change may not last`);
  if (!call.options.json) call.screen.notice(message);
  return show(call, data, "");
}

/** Asks before a command does its work. As with rm, a script that has no terminal is not asked. */
export async function agrees(
  { request, asker, screen, signal }: Call,
  command: string,
  question: string,
): Promise<boolean> {
  if (request.stdin !== "terminal" && !request.display.stderrIsTerminal && !(await inForegroundNow(asker))) return true;
  screen.yield();
  const answer = await asker.prompt?.({ text: `${question} [y]es, [n]o: `, choices: ["yes", "no"] }, signal);
  signal.throwIfAborted();
  if (answer === undefined) throw usageError(`${command} asks first, and cannot from here; run it in the foreground`);
  return answer === "yes";
}

export function waitingOn({ screen }: Call): (what: string) => void {
  return (what) => screen.status(() => `waiting ${what}`);
}

export function table(rows: (string | number)[][]): string {
  const widths =
    rows[0]?.map((_, column) => rows.reduce((widest, row) => Math.max(widest, String(row[column]).length), 0)) ?? [];
  return rows
    .map((row) =>
      row
        .map((cell, column) => String(cell).padEnd(widths[column] ?? 0))
        .join("  ")
        .trimEnd(),
    )
    .join("\n");
}
