import { isSecretName } from "./names.ts";
import { blockSpan, matchAt, QUOTED, type Span, valueSpan } from "./spans.ts";

/** A name with its text, the start of a value, or what parts one entry from the next. */
const PART = new RegExp(
  [
    String.raw`\b(?:[a-z]{0,12}_?name|(?:parameter_?)?key)\\?["']? {0,20}[:=>] {0,20}\\?["']?(?<name>[\w./-]{1,200})`,
    String.raw`\b(?<value>(?:parameter_?)?value\\?["']? {0,20}[:=>] {0,20})`,
    String.raw`[{}]|\/>|<\/(?!name|key|value)|\n\r?\n|(?<=\s|^)- (?=\w{1,40}:)`,
  ].join("|"),
  "gi",
);
const QUOTED_VALUE = new RegExp(QUOTED, "y");
const REST_OF_LINE = /.*\S/y;
const INLINE_VALUE = /[^\s,}<\]"']+/y;
const HOLDS_ENTRY = /\s(?:name|key): |"(?:name|key)\\?": ?/i;

interface Entry {
  names: string[];
  /** A diff shows two. */
  values: Span[];
}

/** The value of an entry such as `name: DB_PASSWORD`, `value: …`, in either order and in YAML, JSON, HCL or XML. */
export function inPairs(text: string): Span[] {
  const entries: Entry[] = [{ names: [], values: [] }];
  let from = 0;
  for (const { 0: part, groups = {}, index } of text.matchAll(PART)) {
    if (index < from) continue;
    const { names, values } = entries.at(-1)!;
    const isComplete = names.length > 0 && values.length > 0;
    if (groups.value) {
      const [span] = spanOf(text, index, index + part.length);
      if (!span) continue;
      values.push(span);
      // A value may be a whole document, with entries of its own.
      if (isSecretName(names.at(-1) ?? "") || !HOLDS_ENTRY.test(text.slice(...span))) from = span[1];
    } else if (groups.name && !isComplete) {
      names.push(groups.name);
    } else if (names.length + values.length > 0) {
      entries.push({ names: groups.name ? [groups.name] : [], values: [] });
    }
  }
  return entries.filter(({ names }) => names.some((name) => isSecretName(name))).flatMap(({ values }) => values);
}

function spanOf(text: string, keyStart: number, start: number): Span[] {
  // An object or a substitution is spared, so it must not be scanned to its end.
  if (/^(?:\{|\$[({])/.test(text.slice(start, start + 2))) return [];
  const startsLine = /(?:^|\n)[ +-]*$/.test(text.slice(Math.max(0, keyStart - 80), keyStart));
  const bare = startsLine ? REST_OF_LINE : INLINE_VALUE;
  return (
    blockSpan(text, keyStart, start) ??
    valueSpan(matchAt(QUOTED_VALUE, text, start) || matchAt(bare, text, start), start)
  );
}
