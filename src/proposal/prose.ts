import { scan } from "./scan.ts";

export type IsProgram = (word: string) => boolean;

export const LIST_ITEM = /^[ \t]*(?:[-*+•]|\d+[.)]) /;
const MARKUP = /^(?:\*\*?\p{L}|--?\p{L}|-{3}|[—–…¿¡“„「]|> \p{Lu}\p{Ll}* |\(\p{Lu}\p{Ll}* )/u;
/** Programs whose arguments are a sentence. */
const TAKES_SENTENCE = /^(?:echo|printf?|say|ask|claude|logger|wall|cowsay|figlet|banner|espeak|notify-send)$/;
/** Common in English sentences and rare as arguments, unlike `to`, `from`, `on` and `all`. */
const SENTENCE_WORDS = new Set(
  `the an this that these those there here it its you your we they my is are was were be been has have does did can
  cannot could would should will must no not none nothing such of but because unless what why how sorry please`.split(
    /\s+/,
  ),
);
const PLAIN_WORD = /^\p{L}[\p{L}\p{M}'’]*[,:.?!…]*$/u;
const CAPITALIZED = /^\p{Lu}[\p{Ll}'’]*[,:.?!…]*$/u;
/** The builtins that fish's `not` mostly stands before. */
const FISH_TESTS = /^(?:test|set|string|contains|type|command|functions|status|path)$/;
const ENOUGH_SIGNS = 3;

/**
 * Whether one line is a sentence. Nearly any sentence is valid shell, and a program need not be installed, so this
 * looks for the signs of language, and a line without them is a command.
 */
export function isProse(line: string, isProgram: IsProgram): boolean {
  if (LIST_ITEM.test(line) || MARKUP.test(line)) return true;
  const words = withoutJoiners(wordsOf(line), isProgram);
  const [first, second = ""] = words;
  if (first === undefined || /[=/]/.test(first.replace(/\P{ASCII}.*/u, ""))) return false;
  if (TAKES_SENTENCE.test(first) || (first === "sudo" && TAKES_SENTENCE.test(second))) return false;
  // On macOS the file system ignores case, and finds a program for "Which" and "Install".
  const isKnown =
    isProgram(first.replace(/:$/, "")) &&
    !(CAPITALIZED.test(first) && first.length > 1 && isProgram(first.toLowerCase()));
  return (!isKnown && opensSentence(first, second, words)) || signsOfLanguage(words, isKnown) >= ENOUGH_SIGNS;
}

/** The words of the first command, with `""` for each that is quoted. An apostrophe, as in "can't", is no quote. */
function wordsOf(line: string): string[] {
  const { commands, pieces } = scan(line.replace(/(?<=\p{L})'(?=(?:[stdm]|re|ve|ll)(?:[ ,.?!]|$))/gu, "’"));
  const quoted = new Set(pieces.filter(({ kind }) => kind !== "plain").map(({ word }) => word));
  return (commands[0]?.words ?? []).map((word) => (quoted.has(word) ? word.text.replace(/^[^=]*/, '""') : word.text));
}

/** fish puts `and`, `or` and `not` before a command, and the words would count as a sentence's. */
function withoutJoiners(words: string[], isProgram: IsProgram): string[] {
  const at = words.findIndex((word) => !/^(?:and|or|not)$/.test(word));
  return at > 0 && (isProgram(words[at]!) || FISH_TESTS.test(words[at]!)) ? words.slice(at) : words;
}

function opensSentence(first: string, second: string, words: string[]): boolean {
  if (isSentenceWord(first) || /^\p{L}+[,:.?!…]+$/u.test(first) || /^\P{ASCII}|(?!\p{ASCII})\p{L}/u.test(first))
    return true;
  if (!CAPITALIZED.test(first)) return false;
  // `Rscript x.R`, `Xvfb :1` and `R CMD check` go on with something that is no ordinary word.
  const goesOn = (PLAIN_WORD.test(second) && !/^\p{Lu}{2}/u.test(second)) || second.startsWith("$()");
  return goesOn || words.some((word) => isSentenceWord(word) || word.endsWith(",")) || endsSentence(words.at(-1)!);
}

function signsOfLanguage(words: string[], isKnown: boolean): number {
  const count = (test: (word: string) => boolean): number => words.filter(test).length;
  const last = words.at(-1)!;
  const ends = endsSentence(last);
  const signs = [
    new Set(words.filter(isSentenceWord)).size,
    count((word) => /^\p{L}+,$|\p{L}’\p{L}+$/u.test(word)),
    ends ? 2 : 0,
    /[。？！]$/.test(last) ? 3 : 0,
    /^(?:which|where|who)$/.test(words[0]!) && last.endsWith("?") ? 1 : 0,
    ends && count((word) => PLAIN_WORD.test(word) || word === "$()") >= (isKnown ? 5 : 3) ? 1 : 0,
    words.some((word) => /^--?\w/.test(word)) ? -1 : 0,
  ];
  return signs.reduce((sum, sign) => sum + sign);
}

function isSentenceWord(word: string): boolean {
  return PLAIN_WORD.test(word) && (word === "I" || SENTENCE_WORDS.has(/^\p{L}+/u.exec(word)![0].toLowerCase()));
}

/** Not `.`, `..`, `?` or `example.com.`, which are arguments. */
function endsSentence(word: string): boolean {
  return /^(?:[\p{L}\p{M}’]+|\$\(\))[.?!:…]+$/u.test(word);
}
