export interface OptionDefinition {
  short?: string;
  /** The value's name in the help; a switch has none. */
  value?: string;
  /** What a switch with a `number` counts as. Another number must be joined to its long name, as in --last=3. */
  bare?: number;
  /** Each use adds a value. Otherwise the last one counts. */
  repeatable?: true;
  mayBeEmpty?: true;
  /** For a value that is a number. `expected` completes "takes …". */
  number?: { accepts: (value: number) => boolean; expected: string };
  /** The only values that it takes. */
  choices?: readonly string[];
  /** The option that must come with it, and those that must not. */
  needs?: string;
  conflicts?: string[];
  complete?: "file" | "model" | "role" | "chat";
  /** A WebSocket client may use it, always or with these values. It must name no file, and widen nothing. */
  overWebSocket?: true | RegExp;
  group?: Group;
  help: string;
}

/** The sections of --help, in order. */
export const GROUPS = {
  daily: "Every day",
  agent: "Working with the agent",
  chats: "Conversations",
  scripts: "Scripts and pipes",
  many: "Many questions at once",
};
export type Group = keyof typeof GROUPS;

const LONGEST_TIMEOUT_SECONDS = 2_000_000;
/** Each worker is a claude of some hundreds of megabytes. */
const MOST_WORKERS = 16;

/** Of the commands that the user has run in a shell. */
export const COMMANDS_KEPT = 50;

export const EFFORTS = ["low", "medium", "high", "xhigh", "max"] as const;

/** Parsing, the type of the result, --help and the completions all come from this table. */
export const OPTIONS = {
  "no-stdin": { overWebSocket: true, group: "scripts", short: "n", help: "Leave stdin alone" },
  file: {
    group: "daily",
    short: "f",
    value: "PATH",
    repeatable: true,
    complete: "file",
    help: "Attach a text file, image or PDF; repeatable, takes a quoted glob",
  },
  last: {
    group: "daily",
    short: "l",
    bare: 1,
    number: {
      accepts: (count) => Number.isInteger(count) && count >= 1 && count <= COMMANDS_KEPT,
      expected: `a whole number from 1 to ${COMMANDS_KEPT}`,
    },
    conflicts: ["each"],
    help: "Attach the last command, its status and its output; --last=N attaches the last N",
  },
  continue: {
    group: "daily",
    short: "c",
    conflicts: ["once", "lean", "command", "each", "chat", "system", "role", "schema"],
    help: "Go on with this directory's latest conversation",
  },
  files: { group: "agent", help: "With /undo, also restore the files" },
  plan: {
    overWebSocket: true,
    group: "agent",
    conflicts: ["lean", "command", "schema"],
    help: "Have claude plan first, and change nothing unapproved",
  },
  stream: { overWebSocket: true, group: "scripts", help: "Stream text to a pipe too" },
  raw: { overWebSocket: true, group: "scripts", help: "No Markdown rendering on a terminal" },
  quiet: { overWebSocket: true, group: "scripts", short: "q", help: "No progress or notices; errors remain" },
  json: { overWebSocket: true, group: "scripts", help: "Print one object with the text, cost and usage" },
  code: { overWebSocket: true, group: "scripts", short: "x", help: "Print only the first fenced block" },
  schema: {
    group: "scripts",
    overWebSocket: /^\s*\{/,
    value: "JSON_OR_FILE",
    conflicts: ["code", "command"],
    complete: "file",
    help: "Print JSON that fits the schema, or fail",
  },
  command: { overWebSocket: true, group: "scripts", help: "Print one command line for this shell; never runs it" },
  model: { overWebSocket: true, group: "daily", short: "m", value: "NAME", complete: "model", help: "Use this model" },
  effort: {
    overWebSocket: true,
    group: "agent",
    value: "LEVEL",
    choices: EFFORTS,
    help: "Think this hard: low, medium, high, xhigh or max. CC_SHELL_EFFORT sets it for every question",
  },
  allow: {
    group: "agent",
    value: "TOOLS",
    repeatable: true,
    mayBeEmpty: true,
    conflicts: ["lean", "command"],
    help: "Also allow these tools without asking",
  },
  timeout: {
    overWebSocket: true,
    group: "scripts",
    value: "SECONDS",
    number: {
      accepts: (seconds) => seconds > 0 && seconds <= LONGEST_TIMEOUT_SECONDS,
      expected: `a number of seconds, above 0 and up to ${LONGEST_TIMEOUT_SECONDS}`,
    },
    help: "Interrupt the turn after this long",
  },
  if: {
    overWebSocket: true,
    group: "scripts",
    conflicts: ["code", "schema", "command", "plan", "bg", "follow"],
    help: "Print nothing; the status is 0 for yes, 1 for no and 3 for neither. With --each, print the items that get a yes",
  },
  follow: {
    group: "scripts",
    conflicts: ["code", "schema", "command", "plan", "bg", "each", "no-stdin", "chat", "continue", "last"],
    help: "Ask about the lines of stdin as they arrive, and print only what claude has to say",
  },
  "max-cost": {
    overWebSocket: true,
    group: "scripts",
    value: "USD",
    number: { accepts: (usd) => usd > 0 && usd < Infinity, expected: "a number of dollars above 0, such as 0.50" },
    help: "Stop a question, a batch or --follow once it has cost this much. For --follow the default is 1",
  },
  once: { overWebSocket: true, group: "chats", help: "A side question, apart from the conversation" },
  lean: { overWebSocket: true, group: "chats", help: "A side question with no tools and a short system prompt" },
  chat: {
    overWebSocket: true,
    group: "chats",
    value: "NAME",
    conflicts: ["once", "lean", "command", "each"],
    complete: "chat",
    help: "Use a named conversation, which outlives the shell",
  },
  system: {
    overWebSocket: true,
    group: "chats",
    value: "TEXT",
    repeatable: true,
    mayBeEmpty: true,
    help: "Add to the system prompt",
  },
  role: {
    overWebSocket: true,
    group: "chats",
    value: "NAME",
    repeatable: true,
    complete: "role",
    help: "Add roles/NAME.md to the system prompt",
  },
  bg: { overWebSocket: true, group: "many", help: "Return at once and print a job number" },
  each: {
    group: "many",
    conflicts: ["bg", "no-stdin"],
    help: "Ask once for each line of stdin. {} stands for the line, in the question and in -f",
  },
  jobs: {
    group: "many",
    short: "j",
    value: "N",
    needs: "each",
    number: {
      accepts: (count) => Number.isInteger(count) && count >= 1 && count <= MOST_WORKERS,
      expected: `a whole number from 1 to ${MOST_WORKERS}; each worker is a claude process`,
    },
    help: "With --each, ask N at a time (default 4)",
  },
  null: { group: "many", short: "0", needs: "each", help: "With --each, items are separated by NUL" },
  tag: {
    group: "many",
    needs: "each",
    conflicts: ["json", "if"],
    help: "With --each, put the item and a tab before each line",
  },
  help: { overWebSocket: true, group: "daily", short: "h", help: "Show the options and commands" },
} satisfies Record<string, OptionDefinition & { group: Group }>;
