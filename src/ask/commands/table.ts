import type { Outcome } from "../../protocol/request.ts";
import type { Call } from "../call/call.ts";

export interface CommandDefinition {
  /** In brackets when it is optional. */
  argument?: string;
  help: string;
  /** What Tab offers for the argument: names of that kind, or these words. */
  complete?: "model" | "chat" | readonly string[];
  /** A WebSocket client may use it: it widens neither tools nor trust. */
  overWebSocket?: true;
  /** Its effect would be lost in a one-off. */
  changesShell?: "always" | "with an argument";
  /** --once, --lean, --each and --bg are no usage error with it. */
  takesSideOptions?: true;
  /** The name was free in the first release, so a skill or command of the user's may have it, and wins. */
  yields?: true;
  run: (call: Call, argument: string) => Promise<Outcome>;
}

/** Dispatch, --help and the completions all come from this table. A command's code is loaded when it is used. */
export const COMMANDS: Record<string, CommandDefinition> = {
  help: {
    help: "Show the options and commands",
    overWebSocket: true,
    takesSideOptions: true,
    run: async (call) => (await import("./help.ts")).help(call, COMMANDS),
  },
  new: {
    help: "Start an empty conversation",
    overWebSocket: true,
    changesShell: "always",
    run: async (call) => (await import("./history.ts")).newConversation(call),
  },
  clear: {
    help: "The same as /new",
    overWebSocket: true,
    changesShell: "always",
    run: async (call) => (await import("./history.ts")).newConversation(call),
  },
  status: {
    help: "Show the processes, conversation, directory and model",
    overWebSocket: true,
    run: async (call) => (await import("./status.ts")).status(call),
  },
  model: {
    argument: "[NAME]",
    complete: "model",
    help: "Change the model for this shell; default undoes that",
    overWebSocket: true,
    changesShell: "with an argument",
    run: async (call, name) => (await import("./settings.ts")).model(call, name),
  },
  tools: {
    argument: "[LIST]",
    help: "Change the allowed tools for this shell; default undoes that",
    changesShell: "with an argument",
    run: async (call, list) => (await import("./settings.ts")).tools(call, list),
  },
  trust: {
    help: "Let the project configuration of this directory load",
    run: async (call) => (await import("./settings.ts")).trust(call, true),
  },
  untrust: {
    help: "Stop the project configuration of this directory from loading",
    run: async (call) => (await import("./settings.ts")).trust(call, false),
  },
  cost: {
    help: "Show cost and tokens, in all and for each turn",
    overWebSocket: true,
    run: async (call) => (await import("./status.ts")).cost(call),
  },
  last: {
    help: "Show what -l would send",
    yields: true,
    run: async (call) => (await import("./last-command.ts")).last(call),
  },
  why: {
    argument: "[WORDS]",
    help: "Explain the last command's outcome",
    takesSideOptions: true,
    yields: true,
    run: async (call, words) => (await import("./last-command.ts")).why(call, words),
  },
  fix: {
    argument: "[HINT]",
    help: "Propose a correction of the last command line",
    takesSideOptions: true,
    run: async (call, hint) => (await import("./last-command.ts")).fix(call, hint),
  },
  code: {
    argument: "[N]",
    help: "Print a code block of the last answer",
    yields: true,
    run: async (call, number) => (await import("./last-answer.ts")).code(call, number),
  },
  copy: {
    argument: "[N]",
    help: "Copy that block, or an answer that has none",
    yields: true,
    run: async (call, number) => (await import("./last-answer.ts")).copy(call, number),
  },
  use: {
    argument: "[N]",
    help: "Put that block on the command line, unrun",
    yields: true,
    run: async (call, number) => (await import("./last-answer.ts")).use(call, number),
  },
  log: {
    help: "Show this conversation",
    overWebSocket: true,
    run: async (call) => (await import("./history.ts")).log(call),
  },
  chats: { help: "List past conversations", run: async (call) => (await import("./history.ts")).chats(call) },
  resume: {
    argument: "NAME_OR_ID",
    complete: "chat",
    help: "Go on with a past conversation in this shell",
    changesShell: "always",
    run: async (call, wanted) => (await import("./history.ts")).resume(call, wanted),
  },
  open: { help: "Go on in full-screen claude", run: async (call) => (await import("./history.ts")).open(call) },
  jobs: {
    help: "List background questions",
    overWebSocket: true,
    run: async (call) => (await import("./jobs.ts")).jobs(call),
  },
  wait: {
    argument: "[N]",
    help: "Print the answer of a background question, or of all",
    overWebSocket: true,
    run: async (call, number) => (await import("./jobs.ts")).wait(call, number),
  },
  cancel: {
    argument: "[N]",
    help: "Interrupt a background question, by default the newest",
    overWebSocket: true,
    run: async (call, number) => (await import("./jobs.ts")).cancel(call, number),
  },
};
