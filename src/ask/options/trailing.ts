import type { Invocation } from "./parse.ts";
import { type OptionDefinition, OPTIONS } from "./table.ts";

const ALONE = /\s(--([a-z-]+)(?:=\S+)?)$/;
/** In "what does --model do", the last word is no value. */
const WITH_VALUE = /\s(--([a-z-]+) (?!(?:do|does|mean|means|is|for)\??$)\S+)$/;
/** Other short ones are left alone, since a question about `ls -l` is likelier than a late -l. */
const SHORT = /\s(-f \S+\.\w+|-m (?:sonnet|opus|haiku))$/;
const LONGEST_OPTION = 200;

/** The option of ours that a question ends in, which is text there. */
export function trailingOptionOf({ words, literal }: Invocation): string | undefined {
  if (literal) return undefined;
  const table: Record<string, OptionDefinition> = OPTIONS;
  const end = words.slice(-3).join(" ").slice(-LONGEST_OPTION).trimEnd();
  const alone = ALONE.exec(end);
  const [, spelling, name = ""] = alone ?? WITH_VALUE.exec(end) ?? [];
  const isOurs = Object.hasOwn(table, name) && (alone !== null || table[name]?.value !== undefined);
  return isOurs ? spelling : SHORT.exec(end)?.[1];
}
