import type { Outcome } from "../../protocol/request.ts";
import type { Call } from "../call/call.ts";
import type { Group } from "../options/table.ts";

export interface CommandDefinition {
  /** In brackets when it is optional. */
  argument?: string;
  group: Group;
  help: string;
  /** What Tab offers for the argument: names of that kind, or these words. */
  complete?: "model" | "chat" | readonly string[];
  /** A WebSocket client may use it: it widens neither tools nor trust. */
  overWebSocket?: true;
  /** Its effect would be lost in a one-off. */
  changesShell?: "always" | "with an argument";
  /** --once, --lean, --each and --bg are no usage error with it. */
  takesSideOptions?: true;
  /** Its argument is prose, in which --json is a word like any other. */
  takesProse?: true;
  run: (call: Call, argument: string) => Promise<Outcome>;
}

/**
 * Scripts rely on these, so they are ours even where the user has a skill of that name. Never add one: a new command
 * would then take the place of a skill that someone has been using.
 */
export const RESERVED =
  "help new clear status model tools trust untrust cost fix log chats resume open jobs wait cancel".split(" ");

/** Dispatch, --help and the completions all come from this table. A command's code is loaded when it is used. */
export const COMMANDS: Record<string, CommandDefinition> = {
  help: {
    group: "daily",
    help: "Show the options and commands",
    overWebSocket: true,
    takesSideOptions: true,
    run: async (call) => (await import("./help.ts")).help(call, COMMANDS),
  },
  new: {
    group: "daily",
    help: "Start an empty conversation",
    overWebSocket: true,
    changesShell: "always",
    run: async (call) => (await import("./history.ts")).newConversation(call),
  },
  clear: {
    group: "chats",
    help: "The same as /new",
    overWebSocket: true,
    changesShell: "always",
    run: async (call) => (await import("./history.ts")).newConversation(call),
  },
  undo: {
    group: "daily",
    help: "Take the last exchange back; files stay, unless you add --files",
    changesShell: "always",
    run: async (call) =>
      call.options.files ? (await import("./rewind.ts")).rewind(call) : (await import("./undo.ts")).undo(call),
  },
  diff: {
    group: "agent",
    argument: "[all]",
    complete: ["all"],
    help: "Show what claude last did to files, or all that it did",
    run: async (call, scope) => (await import("./diff.ts")).diff(call, scope),
  },
  rewind: {
    group: "agent",
    help: "Take the last exchange back, and restore its files",
    changesShell: "always",
    run: async (call) => (await import("./rewind.ts")).rewind(call),
  },
  redo: {
    group: "agent",
    help: "Put back the files that the last /rewind replaced",
    changesShell: "always",
    run: async (call) => (await import("./rewind.ts")).redo(call),
  },
  retry: {
    group: "daily",
    help: "Ask the last question again in its place; takes -m",
    changesShell: "always",
    run: async (call) => (await import("./undo.ts")).retry(call),
  },
  status: {
    group: "agent",
    help: "Show the conversation, its cost, the mode and the servers",
    overWebSocket: true,
    run: async (call) => (await import("./status.ts")).status(call),
  },
  model: {
    group: "agent",
    argument: "[NAME]",
    complete: "model",
    help: "Change the model for this shell; default undoes that",
    overWebSocket: true,
    changesShell: "with an argument",
    run: async (call, name) => (await import("./settings.ts")).model(call, name),
  },
  mode: {
    group: "agent",
    argument: "[MODE]",
    complete: ["default", "plan", "accept-edits", "auto"],
    help: "Change this shell to default, plan, accept-edits or auto",
    changesShell: "with an argument",
    run: async (call, name) => (await import("./settings.ts")).mode(call, name),
  },
  tools: {
    group: "agent",
    argument: "[LIST]",
    help: "Change the allowed tools for this shell; default undoes that",
    changesShell: "with an argument",
    run: async (call, list) => (await import("./settings.ts")).tools(call, list),
  },
  trust: {
    group: "agent",
    help: "Let the project configuration of this directory load",
    run: async (call) => (await import("./settings.ts")).trust(call, true),
  },
  untrust: {
    group: "agent",
    help: "Stop the project configuration of this directory from loading",
    run: async (call) => (await import("./settings.ts")).trust(call, false),
  },
  cost: {
    group: "agent",
    help: "Show cost and tokens, in all and for each turn",
    overWebSocket: true,
    run: async (call) => (await import("./status.ts")).cost(call),
  },
  last: {
    group: "scripts",
    argument: "[N]",
    help: "Show what -l, or --last=N, would send",
    run: async (call, count) => (await import("./last-command.ts")).last(call, count),
  },
  why: {
    group: "daily",
    argument: "[WORDS]",
    help: "Explain the last command's outcome",
    takesProse: true,
    takesSideOptions: true,
    run: async (call, words) => (await import("./last-command.ts")).why(call, words),
  },
  fix: {
    group: "daily",
    argument: "[HINT]",
    help: "Propose a correction of the last command line",
    takesProse: true,
    takesSideOptions: true,
    run: async (call, hint) => (await import("./last-command.ts")).fix(call, hint),
  },
  code: {
    group: "daily",
    argument: "[N]",
    help: "Print a code block of the last answer",
    run: async (call, number) => (await import("./last-answer.ts")).code(call, number),
  },
  copy: {
    group: "daily",
    argument: "[N]",
    help: "Copy that block, or an answer that has none",
    run: async (call, number) => (await import("./last-answer.ts")).copy(call, number),
  },
  use: {
    group: "daily",
    argument: "[N]",
    help: "Put that block on the command line, unrun",
    run: async (call, number) => (await import("./last-answer.ts")).use(call, number),
  },
  log: {
    group: "chats",
    help: "Show this conversation, with its tool calls",
    overWebSocket: true,
    run: async (call) => (await import("./log.ts")).log(call),
  },
  chats: {
    group: "chats",
    argument: "[WORDS]",
    help: "List past conversations, or search what was said",
    run: async (call, words) => (await import("./chats.ts")).chats(call, words),
  },
  resume: {
    group: "chats",
    argument: "[NAME_OR_ID]",
    complete: "chat",
    help: "Go on with a past conversation, or pick one",
    changesShell: "always",
    run: async (call, wanted) => (await import("./resume.ts")).resume(call, wanted),
  },
  rename: {
    group: "chats",
    argument: "NAME",
    help: "Make this conversation a named chat",
    changesShell: "always",
    run: async (call, name) => (await import("./history.ts")).rename(call, name),
  },
  delete: {
    group: "chats",
    argument: "NAME_OR_ID",
    complete: "chat",
    help: "Remove a conversation, after asking",
    run: async (call, wanted) => (await import("./history.ts")).remove(call, wanted),
  },
  open: {
    group: "agent",
    help: "Go on in full-screen claude",
    run: async (call) => (await import("./history.ts")).open(call),
  },
  jobs: {
    group: "many",
    help: "List background questions, and claude's background tasks",
    overWebSocket: true,
    run: async (call) => (await import("./jobs.ts")).jobs(call),
  },
  wait: {
    group: "many",
    argument: "[N]",
    help: "Print the answer of a background question, or of all",
    overWebSocket: true,
    run: async (call, number) => (await import("./jobs.ts")).wait(call, number),
  },
  cancel: {
    group: "many",
    argument: "[N]",
    help: "Stop a background question or task, by default the newest",
    overWebSocket: true,
    run: async (call, number) => (await import("./jobs.ts")).cancel(call, number),
  },
};
