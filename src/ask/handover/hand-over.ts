// A command that claude cannot run goes on the user's command line. Only their Enter runs it.
import { runnable } from "../../proposal/runnable.ts";
import { type Command, scan, scanLine } from "../../proposal/scan.ts";
import type { Outcome } from "../../protocol/request.ts";
import { harmless } from "../../render/sanitize.ts";
import { Failure } from "../../system/failure.ts";
import type { Call } from "../call/call.ts";
import { hasCommandLine } from "../call/reach.ts";
import type { Route } from "../call/route.ts";
import { quoted } from "../context/last-command.ts";
import { runningLineNumber } from "../context/shell-history.ts";
import { lastingOptions } from "../options/parse.ts";
import type { Handed } from "../session/recent.ts";
import { warnOfDanger } from "./warning.ts";

/** A longer one could not be reviewed on a screen. */
const LONGEST_COMMAND = 4000;

/** Why this command cannot be handed over now, in words for claude. */
export function obstacleTo(call: Call, route: Route, command: string): string | undefined {
  const { session, request } = call;
  if (!hasCommandLine(call, route))
    return "there is no command line here, as in a pipeline, a list, a loop or the background, so give the command in the answer";
  const { handed } = session.recent;
  if (handed && !handed.isOver && handed.lineNumber > runningLineNumber(request))
    return "another command is waiting for the command line, which holds one at a time";
  if (command.length > LONGEST_COMMAND) return `the command is over the limit of ${LONGEST_COMMAND} characters`;
  if (scan(command).commands.some(endsShell))
    return "that would end the user's shell, and this conversation with it, so give the command in the answer";
  return lineFor(call, command) ? undefined : "the command is empty";
}

/** It is placed when the turn ends. With `planning`, claude goes on in plan mode afterwards. */
export function handOver(call: Call, route: Route, command: string, planning = false): void {
  const obstacle = obstacleTo(call, route, command);
  if (obstacle) throw new Failure(obstacle);
  call.session.recent.handed = {
    command: lineFor(call, command),
    during: call.request,
    options: { ...lastingOptions(call.options), plan: planning },
    conversation: route.conversation?.store.directory ?? "",
    lineNumber: runningLineNumber(call.request) + 1,
  };
}

export function place(call: Call, { command }: Handed): Pick<Outcome, "command" | "handed"> {
  const how = call.request.editable ? "Enter runs this command" : `Up and Enter run ${quoted(command)}`;
  call.screen.remark(`· ${how}, and claude gets its output`);
  warnOfDanger(call, command);
  return { command, handed: true };
}

/** A space at its start would make it a private line. */
function lineFor({ request }: Call, command: string): string {
  const line = runnable(harmless(command).trim(), request.shell).trim();
  // bash takes each of several lines for an entry of its own, of which we would see only the last.
  const isSeveral = scanLine(line).end < line.length;
  return isSeveral && request.shell.startsWith("bash") ? `{ ${line}\n}` : line;
}

function endsShell({ words: [program, ...rest] }: Command): boolean {
  return program?.text === "exec" && rest.length > 0;
}
