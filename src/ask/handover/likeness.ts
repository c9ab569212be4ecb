// Whether the line that ran is claude's command, perhaps edited, or something else that the user typed in its place.
import { wordsOf } from "../../proposal/danger.ts";
import { scan } from "../../proposal/scan.ts";

const MOST_WORDS = 200;
/** From this length on, a word still counts as the same after its end was changed. */
const STEM = 3;

/** `wasCleared` is undefined where the shell cannot tell, and then only a slight change counts as an edit. */
export function likenessOf(ran: string, handed: string, wasCleared?: boolean): "edit" | "same program" | "other" {
  const [theirs, ours] = [commandsOf(ran), commandsOf(handed)];
  const [typed, given] = [theirs.flat(), ours.flat()];
  // It may have been cleared and then brought back.
  if (typed.join(" ") === given.join(" ")) return "edit";
  const isOurs = ([program]: string[]): boolean => ours.some(([other]) => other === program);
  if (!theirs.some(isOurs)) return "other";
  const isSlight = theirs.every(isOurs) && typed.length <= MOST_WORDS && countIn(typed, given) * 2 > typed.length;
  return (wasCleared === undefined ? isSlight : !wasCleared) ? "edit" : "same program";
}

/** Each without a sudo or the like before it. A variable's name and its value are two words. */
function commandsOf(line: string): string[][] {
  const commands = scan(line).commands.map((command) => {
    const unwrapped = wordsOf(command);
    const words = unwrapped.length > 0 ? unwrapped : command.words.map(({ text }) => text);
    return words.flatMap((word) => word.split(/[\s=]+/)).filter((word) => !/^[{}]?$/.test(word));
  });
  return commands.filter((words) => words.length > 0);
}

function countIn(words: string[], others: string[]): number {
  const begins = (word: string, stem: string): boolean => stem.length >= STEM && word.startsWith(stem);
  return words.filter((word) => others.some((other) => word === other || begins(word, other) || begins(other, word)))
    .length;
}
