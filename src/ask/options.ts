import { usageError } from "../system/failure.ts";
import { MOST_WORKERS, type OptionDefinition, OPTIONS } from "./option-table.ts";

type Name = keyof typeof OPTIONS;
type Repeatable = "file" | "allow" | "system" | "role";
type Numeric = "timeout" | "jobs";

export type Options = {
  [Key in Name]?: Key extends Repeatable
    ? string[]
    : Key extends Numeric
      ? number
      : (typeof OPTIONS)[Key] extends { value: string }
        ? string
        : boolean;
};

export interface Invocation {
  options: Options;
  words: string[];
  /** The words came after `--`. */
  literal: boolean;
}

const DEFINITIONS = Object.entries<OptionDefinition>(OPTIONS);
const LONGEST_TIMEOUT_SECONDS = 2_000_000;
let parser: Promise<typeof import("./option-parser.ts")> | undefined;

export async function parseInvocation(args: string[]): Promise<Invocation> {
  const { tokens, rest } = splitOptions(args);
  const literal = rest[0] === "--";
  const options = tokens.length > 0 ? (await (parser ??= import("./option-parser.ts"))).parseOptions(tokens) : {};
  check(options);
  return { options, words: rest.slice(literal ? 1 : 0), literal };
}

/**
 * Finds where the options end, and spells each as one --name=value. Left to itself yargs would take the word "true"
 * after a switch for its value, and "-0" for a number.
 */
function splitOptions(args: string[]): { tokens: string[]; rest: string[] } {
  const rest = [...args];
  const tokens: string[] = [];
  while (/^--?[^\s=-][^\s=]*(=|$)/.test(rest[0] ?? "")) {
    const word = rest.shift() ?? "";
    const [, long, letter, joined] = /^(?:--([^=]+)|-(.))(.*)$/su.exec(word) ?? [];
    const [name, definition] = DEFINITIONS.find(([key, { short }]) => (long ? key === long : short === letter)) ?? [];
    if (!definition)
      throw usageError(
        `unknown option ${long ? `--${long}` : `-${letter}`}; --help lists them. Put -- before a question that starts with a dash`,
      );
    if (definition.value) {
      const value = joined ? joined.replace(/^=/, "") : rest.shift();
      if (value === undefined || (!value && name !== "system" && name !== "allow"))
        throw usageError(`--${name} needs a value: ${definition.value}`);
      // yargs takes one pair of quotes off.
      tokens.push(`--${name}="${value}"`);
    } else {
      if (joined?.startsWith("=")) throw usageError(`--${name} takes no value`);
      if (joined) rest.unshift(`-${joined}`);
      tokens.push(`--${name}`);
    }
  }
  return { tokens, rest };
}

const CONFLICTS: [Name, Name[]][] = [
  ["chat", ["once", "lean", "command", "each"]],
  ["each", ["bg", "no-stdin"]],
  ["schema", ["code", "command"]],
  ["allow", ["lean", "command"]],
];

function check(options: Options): void {
  const { timeout, jobs } = options;
  if (timeout !== undefined && !(timeout > 0 && timeout <= LONGEST_TIMEOUT_SECONDS)) {
    throw usageError(`--timeout takes a number of seconds, above 0 and up to ${LONGEST_TIMEOUT_SECONDS}`);
  }
  if (jobs !== undefined && !(Number.isInteger(jobs) && jobs >= 1 && jobs <= MOST_WORKERS)) {
    throw usageError(`-j takes a whole number from 1 to ${MOST_WORKERS}; each worker is a claude process`);
  }
  if (!options.each && (jobs !== undefined || options.null)) throw usageError("-j and -0 go with --each");
  for (const [name, others] of CONFLICTS) {
    const other = options[name] && others.find((candidate) => options[candidate]);
    if (other) throw usageError(`--${name} and --${other} cannot be used together`);
  }
}
