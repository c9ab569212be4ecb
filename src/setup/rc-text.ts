// Our lines in the text of an rc file. Each character stands for a byte, so that the rest stays exactly as it was.

const TAG = " # added by cc-shell setup";
const MADE_FILE = ", which made this file";
const BOM = "\xef\xbb\xbf";
const OUR_LINE = RegExp(`${TAG}(?:${MADE_FILE})?[ \\t\\r]*$`);
/** What must stay on the first line. */
const HEADER = /^(\xef\xbb\xbf)?#(!|.*-\*-).*\n/;
/** The user may have put a line of ours into a block of its own, and bash allows no empty one. */
const OPENS_BLOCK = /(\b(then|else|do)|\{)[ \t]*(#.*)?\n(\s*#.*\n)*\s*$/;
const CLOSES_BLOCK = /^(\s*#.*\n)*\s*(fi|else|elif|done|\})(\s|;|$)/;
const LOADING = /cc-shell['"]? +init\b|cc-shell\.plugin\.|[./]cc-shell\.(zsh|bash|fish)\b/;
const RECORDING = /\bCC_SHELL_RECORD\b|\/shell\/recorder\.(zsh|bash|fish)\b/;

export function tagged(line: string): string {
  return line + TAG;
}

export function loadsUs(text: string): boolean {
  return codeIn(text).some((line) => LOADING.test(line));
}

/** Whether the user has decided about the recorder, by a line of their own or by one of ours. */
export function mentionsRecorder(text: string): boolean {
  return codeIn(text).some((line) => RECORDING.test(line));
}

/** `text` is undefined for a file that does not exist yet. */
export function withLoadLine(text: string | undefined, line: string): string {
  // One newline either ends the last line or leaves an empty one, and `withoutOurLines` takes just that one away.
  return `${text ? `${text}\n` : ""}${tagged(line)}${text === undefined ? MADE_FILE : ""}\n`;
}

/** At the top, since all that stands above them runs twice. fish allows a BOM, but only as the very first thing. */
export function withRecorderLines(text: string, lines: string[], allowsBom: boolean): string {
  const header = HEADER.exec(text)?.[0] ?? (allowsBom && text.startsWith(BOM) ? BOM : "");
  return header + lines.map((line) => `${tagged(line)}\n`).join("") + text.slice(header.length);
}

/** Our line that starts the recorder names the package and Node, and either may have moved since. */
export function withRecorderPaths(text: string, line: string): string {
  const isStart = (row: string): boolean => OUR_LINE.test(row) && row.includes("/shell/recorder.");
  return text
    .split("\n")
    .map((row) => (isStart(row) ? tagged(line) : row))
    .join("\n");
}

/** Undefined if the file was made for our lines, and holds nothing else. */
export function withoutOurLines(text: string): string | undefined {
  const rows = text.split(/(?<=\n)/);
  let rest = "";
  for (const [index, row] of rows.entries()) {
    const isLast = index === rows.length - 1;
    if (!row.includes(TAG) || !OUR_LINE.test(row.replace(/\n$/, ""))) rest += row;
    else if (OPENS_BLOCK.test(rest) && CLOSES_BLOCK.test(rows.slice(index + 1).join("")))
      rest += `${/^[ \t]*/.exec(row)?.[0]}true\n`;
    else if (RECORDING.test(row)) rest += row.startsWith(BOM) ? BOM : "";
    else rest = rest.replace(RegExp(`${isLast ? "" : "(?<=\n)"}${row.endsWith("\r\n") ? "\r?" : ""}\n$`), "");
  }
  return rest === "" && text.includes(TAG + MADE_FILE) ? undefined : rest;
}

function codeIn(text: string): string[] {
  return text.split("\n").filter((line) => !/^\s*(#|alias |abbr )/.test(line));
}
