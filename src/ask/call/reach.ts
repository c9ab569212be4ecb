// Which questions may reach into the user's shell.
import { type Command, scan } from "../../proposal/scan.ts";
import { isTheShellsOwn, type Request } from "../../protocol/request.ts";
import { isShaped } from "../options/parse.ts";
import type { Call } from "./call.ts";
import type { Route } from "./route.ts";

const RUNS_MORE = /^(source|\.|eval|repeat)$/;

/** The user asks in a conversation from their own prompt, and is there to see what claude reads. */
export function reachesShell({ request, options }: Call, { launch }: Route): boolean {
  // In fish that takes a second client, which knows nothing of --if, and whose failure would pass for a no.
  if (options.if) return false;
  return launch.ownTools !== undefined && isTheShellsOwn(request) && request.interactive === true && !options.bg;
}

/** The user gets their prompt back right after this question, and a helper will be there to go on with it. */
export function hasCommandLine(call: Call, route: Route): boolean {
  const { request, options, session } = call;
  const isAtPrompt = Boolean(request.editable || request.recallable) && request.stdin === "terminal";
  if (!isAtPrompt || !reachesShell(call, route) || options.json || isShaped(options)) return false;
  return session.setup.socket !== undefined && (request.op === "ran" || endsItsLine(request));
}

/** Not from a loop, a sourced file or the middle of a list. It may come through an alias or a function. */
function endsItsLine({ commandLine, name, shell }: Request): boolean {
  const { text = "" } = commandLine ?? {};
  if (text.startsWith("? ")) return true;
  // Only fish lets a backslash escape a quote between single quotes.
  const { commands } = scan(shell.startsWith("fish") ? text.replace(/\\['\\]/g, "") : text);
  const inner = new Set(commands.flatMap(({ substituted }) => substituted));
  const outer = commands.filter((command) => !inner.has(command));
  if (outer.length <= 1) return !RUNS_MORE.test(outer[0]?.words[0]?.text ?? "");
  const isOurs = ({ words }: Command): boolean => words.some((word) => word.text === name);
  return outer.findIndex(isOurs) === outer.length - 1;
}
