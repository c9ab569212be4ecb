import type { Request } from "../../protocol/request.ts";
import { hasOwnCommand } from "../../settings/own-commands.ts";
import { usageError } from "../../system/failure.ts";
import { realDirectoryOf, trustsHere } from "../call/choices.ts";
import { type Invocation, type Options, parseInvocation, splitOptions } from "../options/parse.ts";
import { type OptionDefinition, OPTIONS } from "../options/table.ts";
import type { ShellSession } from "../session/shell-session.ts";
import { type CommandDefinition, COMMANDS, RESERVED } from "./table.ts";

export interface Command {
  name: string;
  definition: CommandDefinition;
  argument: string;
}

/** Reads a request's arguments, and throws at what its sender may not ask. Without a `command`, claude is asked. */
export async function interpret(session: ShellSession, request: Request): Promise<Invocation & { command?: Command }> {
  const { args, sender } = request;
  let invocation = parseInvocation(args);
  if (sender === "web") invocation.literal ||= !mayInterpretForWeb(invocation);
  const named = commandOf(invocation);
  const isOurs = named !== undefined && !(await isTheUsers(session, request, named.name));
  if (isOurs && !invocation.options.help) invocation = parseInvocation(withOptionsFirst(args, invocation, named));
  vetOptions(invocation.options, sender);
  return { ...invocation, command: isOurs ? commandOf(invocation) : undefined };
}

/** The command of ours that the words or --help name. */
function commandOf({ options, words, literal }: Invocation): Command | undefined {
  const line = options.help ? "/help" : !literal && words[0]?.startsWith("/") ? words.join(" ") : "";
  const [, name = "", argument = ""] = /^\/([\w-]+)(?:\s+(.*))?$/s.exec(line) ?? [];
  const definition = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  return definition && { name, definition, argument: argument.trim() };
}

/** A skill or command of the user's wins over one of ours, unless the name is reserved. */
async function isTheUsers(session: ShellSession, request: Request, name: string): Promise<boolean> {
  if (RESERVED.includes(name)) return false;
  return hasOwnCommand(
    name,
    (await trustsHere({ session, request })) ? realDirectoryOf(request) : undefined,
    request.env,
  );
}

/** Options may follow a command that takes at most a number, and --json may come before or after the words of any other. */
function withOptionsFirst(args: string[], { words }: Invocation, { name, definition }: Command): string[] {
  // The REPL and `? ` give the whole line as one word.
  const [, ...after] = [...(words[0] ?? "").split(definition.argument ? / / : /\s+/), ...words.slice(1)];
  const json = definition.takesProse ? undefined : [0, after.length - 1].find((index) => after[index] === "--json");
  const before = args.slice(0, args.length - words.length);
  if (json !== undefined && definition.argument) return [...before, "--json", `/${name}`, ...after.toSpliced(json, 1)];
  if ((definition.argument && definition.argument !== "[N]") || !/^-\D/.test(after[0] ?? "")) return args;
  return splitOptions(after, OPTIONS).rest.length > 0 ? args : [...before, ...after, `/${name}`];
}

/** Nearly all from the web is literal text, since an @mention would attach a file and a skill can run programs. */
function mayInterpretForWeb({ words }: Invocation): boolean {
  const name = /^\/([\w-]+)(?:\s[^@]*)?$/.exec(words.join(" "))?.[1] ?? "";
  const isAllowed = name === "compact" || COMMANDS[name]?.overWebSocket === true;
  if (!isAllowed && RESERVED.includes(name)) throw usageError(`a WebSocket client cannot use /${name}`);
  return isAllowed;
}

function vetOptions(options: Options, sender: Request["sender"]): void {
  if (options.each && (sender === "socket" || sender === "web"))
    throw usageError("--each does not go with a socket; send the items as questions of their own, with --once");
  if (options.follow && (sender === "socket" || sender === "web"))
    throw usageError("--follow does not go with a socket, where the input comes whole; use `cc-shell ask --follow`");
  if (sender !== "web") return;
  const table: Record<string, OptionDefinition> = OPTIONS;
  for (const [name, value] of Object.entries(options)) {
    const { overWebSocket: allowed, complete } = table[name] ?? {};
    if (allowed === true || allowed?.test(String(value))) continue;
    const what = complete === "file" ? `name a file with --${name}; send its content instead` : `use --${name}`;
    throw usageError(`a WebSocket client cannot ${what}`);
  }
}
