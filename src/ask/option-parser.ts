import parse from "yargs-parser";
import { type OptionDefinition, OPTIONS } from "./option-table.ts";
import type { Options } from "./options.ts";

const REPEATABLE = ["file", "allow", "system", "role"];
const NUMERIC = ["timeout", "jobs"];
const definitions = Object.entries<OptionDefinition>(OPTIONS);
const valued = definitions.filter(([, { value }]) => value).map(([name]) => name);

/** yargs's parser without the rest of yargs, which would cost each question more than the warm path saves. */
export function parseOptions(tokens: string[]): Options {
  const last = (given: string | string[]): string | undefined => [given].flat().at(-1);
  const coerce = (name: string) => (given: string | string[]) =>
    REPEATABLE.includes(name) ? [given].flat() : NUMERIC.includes(name) ? Number(last(given)) : last(given);
  return parse(tokens, {
    boolean: definitions.map(([name]) => name).filter((name) => !valued.includes(name)),
    string: valued,
    coerce: Object.fromEntries(valued.map((name) => [name, coerce(name)])),
    configuration: { "boolean-negation": false, "camel-case-expansion": false, "parse-numbers": false },
  }) as Options;
}
