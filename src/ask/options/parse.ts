import { STATUS, usageError } from "../../system/failure.ts";
import { type OptionDefinition, OPTIONS } from "./table.ts";

type ValueOf<Definition> = Definition extends { repeatable: true }
  ? string[]
  : Definition extends { number: object }
    ? number
    : Definition extends { value: string }
      ? string
      : boolean;

export type Options = { [Name in keyof typeof OPTIONS]?: ValueOf<(typeof OPTIONS)[Name]> };

export interface Invocation {
  options: Options;
  words: string[];
  /** The words came after `--`. */
  literal: boolean;
}

/** One use of an option. `index` is the argument that names it. */
interface GivenOption {
  name: string;
  value?: string;
  index: number;
}

type Table = Record<string, OptionDefinition>;

/** Options come first, so that `what does ls -la do` is a question. No word after them is changed. */
export function parseInvocation(args: string[]): Invocation {
  const { given, rest } = splitOptions(args, OPTIONS);
  const table: Table = OPTIONS;
  const options: Record<string, string[] | string | number | boolean> = {};
  for (const { name, value } of given) {
    const earlier = (options[name] ?? []) as string[];
    options[name] =
      value === undefined ? (table[name]?.bare ?? true) : table[name]?.repeatable ? [...earlier, value] : value;
  }
  for (const name of Object.keys(options)) {
    const { short, bare, number, choices, needs, conflicts } = table[name] as OptionDefinition;
    const spelling = short && !bare ? `-${short}` : `--${name}`;
    if (number && !number.accepts((options[name] = Number(options[name]))))
      throw usageError(`${spelling} takes ${number.expected}`);
    if (choices && !choices.includes(String(options[name])))
      throw usageError(`${spelling} takes one of ${choices.join(", ")}`);
    if (needs && !options[needs]) throw usageError(`${spelling} must go with --${needs}`);
    const other = conflicts?.find((candidate) => options[candidate]);
    if (other) throw usageError(`--${name} and --${other} cannot be used together`);
  }
  const literal = rest[0] === "--";
  return { options, words: rest.slice(literal ? 1 : 0), literal };
}

/** Such a question sees no conversation, and joins none. */
export function isSideQuestion(options: Options, { oneOff }: { oneOff?: boolean }): boolean {
  const { once, system, role, schema, lean, command, chat } = options;
  return (
    Boolean(oneOff || once || isBatch(options) || options.if || system || role || schema || lean || command) &&
    chat === undefined &&
    !options.continue
  );
}

/** It asks many questions while stdin is still open, so the terminal is not its own, and nobody approves a tool. */
export function isBatch({ each, follow }: Options): boolean {
  return Boolean(each || follow);
}

/** Only a part of the answer is printed, or none. */
export function isShaped({ code, command, schema, if: isCondition }: Options): boolean {
  return Boolean(code || command || isCondition || schema !== undefined);
}

/** The status for a failure of a request with these arguments. With --if, 1 is taken: it means no. */
export function failureStatusFor(args: string[]): number {
  try {
    return parseInvocation(args).options.if ? STATUS.undecided : STATUS.failed;
  } catch {
    return STATUS.failed;
  }
}

/** Takes `--name`, `--name=value`, `--name value`, and letters run together as in `-qnm opus` and `-j8`. */
export function splitOptions(args: string[], table: Table): { given: GivenOption[]; rest: string[] } {
  const rest = [...args];
  const given: GivenOption[] = [];
  while (/^--?[^\s=-][^\s=]*(=|$)/.test(rest[0] ?? "")) {
    const index = args.length - rest.length;
    const [, long, letter, joined] = /^(?:--([^=]+)|-(.))(.*)$/su.exec(rest.shift() ?? "") ?? [];
    const found = Object.entries(table).find(([key, { short }]) => (long ? key === long : short === letter));
    if (!found)
      throw usageError(
        `unknown option ${long ? `--${long}` : `-${letter}`}; --help lists them. Put -- before a question that starts with a dash`,
      );
    const [name, definition] = found;
    if (definition.value || (definition.bare && long && joined)) {
      const value = joined ? joined.replace(/^=/, "") : rest.shift();
      if (value === undefined || (!value && !definition.mayBeEmpty))
        throw usageError(`--${name} needs a value: ${definition.value ?? "N"}`);
      given.push({ name, value, index });
    } else {
      if (joined?.startsWith("=")) throw usageError(`--${name} takes no value`);
      if (joined) rest.unshift(`-${joined}`);
      given.push({ name, index });
    }
  }
  return { given, rest };
}

/** The options that still hold when a conversation goes on from a question without a new `ask`. */
export function lastingOptions(options: Options): Options {
  const { chat, model, effort, allow, timeout, quiet, raw, "max-cost": maxCost } = options;
  return { chat, model, effort, allow, timeout, quiet, raw, "max-cost": maxCost };
}
