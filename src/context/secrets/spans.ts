export const MASKED = "[masked]";

/** Where a secret stands in a text. */
export type Span = [start: number, end: number];

/** A quoted string, which may have been cut off, or may stand escaped inside another. */
export const QUOTED = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"?|\$?'[^'\n]*(?:'\\''[^'\n]*)*'?|\\"(?:\\\\\\"|\\\\\\\\|(?!\\").)*(?:\\")?`;

/** One argument of a command. */
export const WORD = String.raw`(?:${QUOTED}|(?:\\[^"\n]|[^\s"'\\])+)`;

const REFERENCE = /^\$([A-Z_][A-Z\d_]*$|[a-z_]+$|[{(])/;
const PLACEHOLDER = /^(\**|<[\w -]+>|\[masked\]?|true|false|null|none|nil|undefined)$/i;

/** What is inside a value's quotes. Nothing if it only says where the secret is, or that there is none. */
export function valueSpan(value: string, start: number): Span[] {
  const open = /^(?:\\?["']|\$')/.exec(value)?.[0] ?? "";
  const quote = open.replace("$", "");
  // A semicolon after a bare value ends its command.
  const ending = quote || ";";
  const close = value.length > open.length && value.endsWith(ending) ? ending : "";
  const inner = value.slice(open.length, value.length - close.length);
  if (PLACEHOLDER.test(inner) || (quote !== "'" && REFERENCE.test(inner))) return [];
  return [[start + open.length, start + value.length - close.length]];
}

/** The values that these patterns find. Each has one group, which ends its match. */
export function spansOf(patterns: RegExp[], text: string, offset = 0, isSecret = (value: string) => !!value): Span[] {
  return patterns.flatMap((pattern) =>
    [...text.matchAll(pattern)].flatMap(({ 0: whole, 1: value = "", index }) =>
      isSecret(value) ? valueSpan(value, offset + index + whole.length - value.length) : [],
    ),
  );
}

/** What a sticky pattern matches at that place, or "". */
export function matchAt(pattern: RegExp, text: string, start: number): string {
  pattern.lastIndex = start;
  return pattern.exec(text)?.[0] ?? "";
}

const BLOCK_START = /[|>][+-]?\d?[ \t]*\r?(?=\n)/y;
const BLOCK_LINE = /\s+.*/y;

/** The lines of a YAML value that starts with | or >. Undefined for any other value. */
export function blockSpan(text: string, keyStart: number, valueStart: number): Span[] | undefined {
  const header = matchAt(BLOCK_START, text, valueStart);
  if (!header) return undefined;
  const column = keyStart - text.lastIndexOf("\n", keyStart) - 1;
  const start = valueStart + header.length;
  let end = start;
  for (let line; (line = matchAt(BLOCK_LINE, text, end)); end += line.length) {
    if (line.slice(line.lastIndexOf("\n") + 1).search(/\S/) <= column) break;
  }
  return end > start ? [[start + text.slice(start, end).search(/\S/), end]] : [];
}
