// bash and fish do not say whether a line was edited, or cleared and typed anew, so its words have to tell.
import { wordsOf } from "../../proposal/danger.ts";
import { scan } from "../../proposal/scan.ts";

const MOST_WORDS = 200;
/** From this length on, a word still counts as the same after its end was changed. */
const STEM = 3;

/** A line is an `edit` if it runs one of the same programs, and over half of the shorter line's words are in both. */
export function likenessOf(ran: string, handed: string): "edit" | "same program" | "other" {
  if (ran.trim() === handed) return "edit";
  const [theirs, ours] = [commandsOf(ran), commandsOf(handed)];
  if (!theirs.some(([program]) => ours.some(([other]) => other === program))) return "other";
  const [typed, given] = [theirs.flat().slice(0, MOST_WORDS), ours.flat().slice(0, MOST_WORDS)];
  const shared = Math.min(countIn(typed, given), countIn(given, typed));
  return shared * 2 > Math.min(typed.length, given.length) ? "edit" : "same program";
}

/** Each without a sudo or the like before it. A variable's name and its value are two words. */
function commandsOf(line: string): string[][] {
  return scan(line).commands.map((command) => {
    const unwrapped = wordsOf(command);
    const words = unwrapped.length > 0 ? unwrapped : command.words.map(({ text }) => text);
    return words.flatMap((word) => word.split(/[\s=]+/)).filter(Boolean);
  });
}

function countIn(words: string[], others: string[]): number {
  const begins = (word: string, stem: string): boolean => stem.length >= STEM && word.startsWith(stem);
  return words.filter((word) => others.some((other) => word === other || begins(word, other) || begins(other, word)))
    .length;
}
