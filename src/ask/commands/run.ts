import { Store } from "../../conversation/store.ts";
import { settleAbandonedRetry } from "../../conversation/undo.ts";
import type { Outcome, Request } from "../../protocol/request.ts";
import { hasOwnCommand } from "../../settings/own-commands.ts";
import { isTrusted } from "../../settings/trust.ts";
import { usageError } from "../../system/failure.ts";
import { realPathOf } from "../../system/files.ts";
import type { Call } from "../call/call.ts";
import { settingsFor } from "../call/plan.ts";
import { type Invocation, parseInvocation, splitOptions } from "../options/parse.ts";
import { OPTIONS } from "../options/table.ts";
import type { ShellSession } from "../session/shell-session.ts";
import { type CommandDefinition, COMMANDS } from "./table.ts";

export interface Command {
  name: string;
  definition: CommandDefinition;
  argument: string;
}

/** The command of ours that the words or --help name. Any other goes to claude as a question. */
export function commandOf({ options, words, literal }: Invocation): Command | undefined {
  const line = options.help ? "/help" : !literal && words[0]?.startsWith("/") ? words.join(" ") : "";
  const [, name = "", argument = ""] = /^\/([\w-]+)(?:\s+(.*))?$/s.exec(line) ?? [];
  const definition = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  return definition && { name, definition, argument: argument.trim() };
}

export async function isTheUsers(
  session: ShellSession,
  request: Request,
  { name, definition }: Command,
): Promise<boolean> {
  if (!definition.yields) return false;
  const { env } = request;
  const cwd = realPathOf(request.cwd);
  const trusted = cwd && ((await settingsFor(session, request)).trust === "all" || isTrusted(cwd, env));
  return hasOwnCommand(name, trusted ? cwd : undefined, env);
}

/** How the arguments are finally read if the command that they name is ours. */
export function asCommand(args: string[]): Invocation {
  const invocation = parseInvocation(args);
  const command = commandOf(invocation);
  return command && !invocation.options.help
    ? parseInvocation(withOptionsFirst(args, invocation, command))
    : invocation;
}

/** Options may follow a command that takes no words, and --json may come before or after the words of any other. */
function withOptionsFirst(args: string[], { words }: Invocation, { name, definition }: Command): string[] {
  // The REPL and `? ` give the whole line as one word.
  const [, ...after] = [...(words[0] ?? "").split(definition.argument ? / / : /\s+/), ...words.slice(1)];
  const json = definition.takesProse ? undefined : [0, after.length - 1].find((index) => after[index] === "--json");
  const before = args.slice(0, args.length - words.length);
  if (json !== undefined && definition.argument) return [...before, "--json", `/${name}`, ...after.toSpliced(json, 1)];
  if (definition.argument || after.length === 0) return args;
  return splitOptions(after, OPTIONS).rest.length > 0 ? args : [...before, ...after, `/${name}`];
}

export async function runCommand(call: Call, { name, definition, argument }: Command): Promise<Outcome> {
  const { argument: expected, takesSideOptions, changesShell } = definition;
  const { options, request } = call;
  if (argument && !expected)
    throw usageError(`/${name} takes no more words. To ask this as a question, write: ${request.name} -- /${name} …`);
  if (!argument && expected && !expected.startsWith("[")) throw usageError(`/${name} needs ${expected}`);
  // They would otherwise seem to apply, and `--once /new` would wipe the shell's conversation.
  const stray = !takesSideOptions && (["once", "lean", "each", "bg"] as const).find((option) => options[option]);
  if (stray) throw usageError(`--${stray} does not go with /${name}`);
  if (request.oneOff && !options.chat && !options.continue && changesShell && (argument || changesShell === "always")) {
    throw usageError(
      `/${name} would last only as long as this one-off; add --join for the shell's conversation, or choose one with -c or --chat${changesShell === "always" ? "" : ", or use -m, --allow or --plan"}`,
    );
  }
  const { session } = call;
  const chat = options.chat !== undefined && session.catalog(request.env).directoryOf(options.chat);
  const directory = chat || session.state.conversation?.directory;
  // Several commands read the transcript without taking the conversation's lock.
  if (directory) await settleAbandonedRetry(new Store(directory)).catch(() => {});
  return definition.run(call, argument);
}
