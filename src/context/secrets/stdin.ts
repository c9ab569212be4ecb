import { QUOTED, type Span, spansOf, valueSpan, WORD } from "./spans.ts";

/** What makes a command read a secret from its stdin. */
const READERS = [
  /--[a-z-]{0,20}(?:pass|password|passphrase|token|secret|key)-(?:from-)?stdin|--stdin-?pass/,
  /--with-(?:token|api-key)\b/,
  /--[a-z-]{0,20}(?:pass|password|passphrase|token|secret|key)-(?:file|fd)[= ](?:0|-|\/dev\/stdin)(?!\S)/,
  /-pass(?:in|out)? stdin\b/,
  /\bsudo (?:-\w{1,10} ){0,3}(?:-[a-zA-Z]{0,3}S|--stdin)/,
  /(?<![\w/.-])(?:chpasswd|passwd|smbpasswd|htpasswd|kinit|cryptsetup)(?!\S)/,
  /\b(?:secrets? (?:set|put|create|versions add)|secret-tool store|pass insert|vault login|keyring set)\b/,
];
const READER = new RegExp(READERS.map(({ source }) => source).join("|"));

/** A line with those that continue it. */
const COMMAND_LINE = /(?:[^\n\\|]+|[\\|][ \t]*\n?)+/g;
/** Its group is what it prints, past options and a format. */
const PRINTER = new RegExp(
  String.raw`\b(?:echo|printf|print)(?: +(?:-[a-zA-Z-]+|["']?%s(?:\\{1,2}n)?["']?)(?= ))* +((?:${QUOTED}|[^\n;&|"')])*)`,
  "g",
);
const HERE_STRING = new RegExp(`<<< *(${WORD})`, "g");
const DELIMITER = /(?<!<)<<-? ?["']?(\w+)/;
/** A here-document is looked for this far, and no secret that is typed is longer. */
const DOCUMENT_LENGTH = 8192;
const WORDS = new RegExp(`(${WORD})`, "g");

/** Secrets that are fed to a program by a pipe, a here-string or a here-document. */
export function inStdin(text: string): Span[] {
  if (!READER.test(text)) return [];
  return [...text.matchAll(COMMAND_LINE)].flatMap(({ 0: line, index }) =>
    READER.test(line)
      ? [...printed(line, index), ...spansOf([HERE_STRING], line, index), ...document(text, line, index)]
      : [],
  );
}

function document(text: string, line: string, index: number): Span[] {
  const delimiter = DELIMITER.exec(line)?.[1];
  if (!delimiter) return [];
  const start = index + line.length + 1;
  const below = text.slice(start, start + DOCUMENT_LENGTH);
  const length = `${below}\n`.replaceAll("\t", "\n").indexOf(`\n${delimiter}\n`);
  return length > 0 ? valueSpan(below.slice(0, length).trimEnd(), start) : [];
}

function printed(line: string, offset: number): Span[] {
  return [...line.matchAll(PRINTER)].flatMap(({ 0: whole, 1: words = "", index }) => {
    const end = index + whole.length;
    // Only into a pipe or a substitution, and not what a substitution of its own prints.
    if (!/^(?:\|(?!\|)|\))/.test(line.slice(end, end + 2)) || /^\$?\(/.test(words)) return [];
    return spansOf([WORDS], words, offset + end - words.length, (word) => !/^\d?>/.test(word));
  });
}
