export interface OptionDefinition {
  short?: string;
  /** The value's name in the help; a switch has none. */
  value?: string;
  complete?: "file" | "model" | "role" | "chat";
  help: string;
}

/** Parsing, --help and the completions all come from these two tables. */
export const OPTIONS = {
  "no-stdin": { short: "n", help: "Leave stdin alone" },
  file: {
    short: "f",
    value: "PATH",
    complete: "file",
    help: "Attach a text file, image or PDF; repeatable, takes a quoted glob",
  },
  stream: { help: "Stream text to a pipe too" },
  raw: { help: "No Markdown rendering on a terminal" },
  quiet: { short: "q", help: "No progress or notices; errors remain" },
  json: { help: "Print one object with the text, cost and usage" },
  code: { short: "x", help: "Print only the first fenced block" },
  schema: { value: "JSON_OR_FILE", complete: "file", help: "Print JSON that fits the schema, or fail" },
  command: { help: "Print one command line for this shell; never runs it" },
  model: { short: "m", value: "NAME", complete: "model", help: "Use this model" },
  allow: { value: "TOOLS", help: "Also allow these tools without asking" },
  timeout: { value: "SECONDS", help: "Interrupt the turn after this long" },
  once: { help: "A side question, apart from the conversation" },
  lean: { help: "A side question with no tools and a short system prompt" },
  chat: { value: "NAME", complete: "chat", help: "Use a named conversation, which outlives the shell" },
  system: { value: "TEXT", help: "Add to the system prompt" },
  role: { value: "NAME", complete: "role", help: "Add roles/NAME.md to the system prompt" },
  bg: { help: "Return at once and print a job number" },
  each: { help: "Ask once for each line of stdin; {} stands for the line" },
  jobs: { short: "j", value: "N", help: "With --each, ask N at a time (default 4)" },
  null: { short: "0", help: "With --each, items are separated by NUL" },
  help: { short: "h", help: "Show the options and commands" },
} satisfies Record<string, OptionDefinition>;

export interface CommandDefinition {
  /** In brackets when it is optional. */
  argument?: string;
  help: string;
}

export const COMMANDS = {
  help: { help: "Show the options and commands" },
  new: { help: "Start an empty conversation" },
  clear: { help: "The same as /new" },
  status: { help: "Show the processes, conversation, directory and model" },
  model: { argument: "[NAME]", help: "Change the model for this shell; default undoes that" },
  tools: { argument: "[LIST]", help: "Change the allowed tools for this shell; default undoes that" },
  trust: { help: "Let the project configuration of this directory load" },
  untrust: { help: "Stop the project configuration of this directory from loading" },
  cost: { help: "Show cost and tokens, in all and for each turn" },
  fix: { help: "Propose a correction of the last command line" },
  log: { help: "Show this conversation" },
  chats: { help: "List past conversations" },
  resume: { argument: "NAME_OR_ID", help: "Go on with a past conversation in this shell" },
  open: { help: "Go on in full-screen claude" },
  jobs: { help: "List background questions" },
  wait: { argument: "[N]", help: "Print the answer of a background question, or of all" },
  cancel: { argument: "[N]", help: "Interrupt a background question, by default the newest" },
} satisfies Record<string, CommandDefinition>;

export type CommandName = keyof typeof COMMANDS;

/** Each worker is a claude of some hundreds of megabytes. */
export const MOST_WORKERS = 16;
