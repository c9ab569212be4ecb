import { usageError } from "../../system/failure.ts";
import type { Call } from "../call.ts";
import type { Outcome } from "../caller.ts";
import { helpText } from "../help.ts";
import { type CommandDefinition, type CommandName, COMMANDS } from "../option-table.ts";
import { fix } from "./fix.ts";
import { chats, log, newConversation, open, resume } from "./history.ts";
import { cancel, jobs, wait } from "./jobs.ts";
import { show } from "./show.ts";
import { cost, status } from "./status.ts";
import { model, tools, trust } from "./settings.ts";

const HANDLERS: Record<CommandName, (call: Call, argument: string) => Outcome | Promise<Outcome>> = {
  help: (call) => show(call, { text: helpText(call.request.name) }, helpText(call.request.name)),
  new: newConversation,
  clear: newConversation,
  status,
  model,
  tools,
  trust: (call) => trust(call, true),
  untrust: (call) => trust(call, false),
  cost,
  fix,
  log,
  chats,
  resume,
  open,
  jobs,
  wait,
  cancel,
};

const SHELLS_OWN: CommandName[] = ["new", "clear", "resume"];

export async function runCommand(call: Call, name: CommandName, argument: string): Promise<Outcome> {
  const { argument: expected }: CommandDefinition = COMMANDS[name];
  const { options, request } = call;
  if (argument && !expected)
    throw usageError(`/${name} takes no more words. To ask this as a question, write: ${request.name} -- /${name} …`);
  if (!argument && expected && !expected.startsWith("[")) throw usageError(`/${name} needs ${expected}`);
  // They would otherwise seem to apply, and `--once /new` would wipe the shell's conversation.
  const stray =
    name !== "help" && name !== "fix" && (["once", "lean", "each", "bg"] as const).find((option) => options[option]);
  if (stray) throw usageError(`--${stray} does not go with /${name}`);
  if (
    request.oneOff &&
    !options.chat &&
    (SHELLS_OWN.includes(name) || (argument && (name === "model" || name === "tools")))
  ) {
    throw usageError(
      `/${name} would last only as long as this one-off; add --join for the shell's conversation, or use -m, --allow or --chat`,
    );
  }
  const outcome = HANDLERS[name](call, argument);
  // Any other command is quick, and what follows it waits for its end.
  if (name === "wait") call.caller.placed?.();
  return outcome;
}
