import type { Invocation } from "./parse.ts";
import { type OptionDefinition, OPTIONS } from "./table.ts";

const AT_THE_END = /\s(--([a-z-]+)(?:=\S+| (\S+))?)$/;
const LONGEST_OPTION = 200;

/**
 * The option of ours that a question ends in, which is text there. Short ones are left alone, since a question about
 * `ls -l` is likelier than a late -l.
 */
export function trailingOptionOf({ words, literal }: Invocation): string | undefined {
  const end = words.slice(-3).join(" ").slice(-LONGEST_OPTION).trimEnd();
  const [, spelling, name = "", next] = (!literal && (/\s(--([a-z-]+))$/.exec(end) ?? AT_THE_END.exec(end))) || [];
  if (!Object.hasOwn(OPTIONS, name)) return undefined;
  const { number, choices, complete, bare } = (OPTIONS as Record<string, OptionDefinition>)[name] ?? {};
  if (next === undefined) return spelling;
  // In "what does --model do", the last word is no value.
  const isValue = (!bare && number?.accepts(Number(next))) || choices?.includes(next);
  return isValue || (complete === "model" && /^(sonnet|opus|haiku|claude-)/.test(next)) ? spelling : undefined;
}
