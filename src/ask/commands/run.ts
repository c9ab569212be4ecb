import { Store } from "../../conversation/store.ts";
import { settleAbandonedRetry } from "../../conversation/undo.ts";
import type { Outcome } from "../../protocol/request.ts";
import { usageError } from "../../system/failure.ts";
import type { Call } from "../call/call.ts";
import { choicesFor } from "../call/choices.ts";
import type { Command } from "./interpret.ts";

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
  const outcome = await definition.run(call, argument);
  // A setting that is wrong is no reason for a command that needs none to fail.
  if (session.hasPrompt) session.choices = await choicesFor({ ...call, options: {} }).catch(() => session.choices);
  return outcome;
}
