/** How much text on each side of a backslash is looked at. */
export const ESCAPE_CONTEXT = 200;

const ESCAPE = /^\\[!-/:-@[-`{-~]/;

/** Each shows a word whose writer did not escape, and meant every backslash. */
const UNESCAPED_WORDS = [
  // A backslash that escapes nothing: C:\work\_build, \d+\.\d+
  /(?<!\\)(?:\\\\)*\\[\p{L}\d]/u,
  // The start of a Windows path: C:\_build, ..\_build, %TEMP%\_build
  /(?<![\w\\.])(?:[A-Za-z]:|\.\.?|~|%\w+%)\\(?!\\)/,
  // A server: \\nas
  /(?<![\w\\:])\\\\\w\w/,
  // The end of find's -exec.
  /^\\;$/,
];

/** Whether `text` starts with a Markdown escape, and not with a backslash of a path or a regular expression. */
export function startsWithEscape(text: string, before: string): boolean {
  if (!ESCAPE.test(text)) return false;
  const earlier = before.split(/\s/);
  let word = earlier.pop()! + /^\S*/.exec(text.slice(0, ESCAPE_CONTEXT))![0];
  // A path goes on past a space, as in C:\Program Files\_old.
  while (/^[A-Z(]/.test(word) && /\w$/.test(earlier.at(-1) ?? "")) word = `${earlier.pop()} ${word}`;
  return !UNESCAPED_WORDS.some((sign) => sign.test(word));
}
