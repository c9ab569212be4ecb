export interface OptionDefinition {
  short?: string;
  /** The value's name in the help; a switch has none. */
  value?: string;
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
  help: string;
}

const LONGEST_TIMEOUT_SECONDS = 2_000_000;
/** Each worker is a claude of some hundreds of megabytes. */
const MOST_WORKERS = 16;

export const EFFORTS = ["low", "medium", "high", "xhigh", "max"] as const;

/** Parsing, the type of the result, --help and the completions all come from this table. */
export const OPTIONS = {
  "no-stdin": { short: "n", help: "Leave stdin alone" },
  file: {
    short: "f",
    value: "PATH",
    repeatable: true,
    complete: "file",
    help: "Attach a text file, image or PDF; repeatable, takes a quoted glob",
  },
  last: { short: "l", conflicts: ["each"], help: "Attach the last command, its status and its output" },
  stream: { help: "Stream text to a pipe too" },
  raw: { help: "No Markdown rendering on a terminal" },
  quiet: { short: "q", help: "No progress or notices; errors remain" },
  json: { help: "Print one object with the text, cost and usage" },
  code: { short: "x", help: "Print only the first fenced block" },
  schema: {
    value: "JSON_OR_FILE",
    conflicts: ["code", "command"],
    complete: "file",
    help: "Print JSON that fits the schema, or fail",
  },
  command: { help: "Print one command line for this shell; never runs it" },
  model: { short: "m", value: "NAME", complete: "model", help: "Use this model" },
  effort: { value: "LEVEL", choices: EFFORTS, help: "Think this hard: low, medium, high, xhigh or max" },
  allow: {
    value: "TOOLS",
    repeatable: true,
    mayBeEmpty: true,
    conflicts: ["lean", "command"],
    help: "Also allow these tools without asking",
  },
  timeout: {
    value: "SECONDS",
    number: {
      accepts: (seconds) => seconds > 0 && seconds <= LONGEST_TIMEOUT_SECONDS,
      expected: `a number of seconds, above 0 and up to ${LONGEST_TIMEOUT_SECONDS}`,
    },
    help: "Interrupt the turn after this long",
  },
  once: { help: "A side question, apart from the conversation" },
  lean: { help: "A side question with no tools and a short system prompt" },
  chat: {
    value: "NAME",
    conflicts: ["once", "lean", "command", "each"],
    complete: "chat",
    help: "Use a named conversation, which outlives the shell",
  },
  system: { value: "TEXT", repeatable: true, mayBeEmpty: true, help: "Add to the system prompt" },
  role: { value: "NAME", repeatable: true, complete: "role", help: "Add roles/NAME.md to the system prompt" },
  bg: { help: "Return at once and print a job number" },
  each: { conflicts: ["bg", "no-stdin"], help: "Ask once for each line of stdin; {} stands for the line" },
  jobs: {
    short: "j",
    value: "N",
    needs: "each",
    number: {
      accepts: (count) => Number.isInteger(count) && count >= 1 && count <= MOST_WORKERS,
      expected: `a whole number from 1 to ${MOST_WORKERS}; each worker is a claude process`,
    },
    help: "With --each, ask N at a time (default 4)",
  },
  null: { short: "0", needs: "each", help: "With --each, items are separated by NUL" },
  help: { short: "h", help: "Show the options and commands" },
} satisfies Record<string, OptionDefinition>;
