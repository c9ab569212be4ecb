// A piped log, as a terminal would have left it: without colour codes, and with only the last state of a progress bar.

const CONTROL_SEQUENCE = /\x1b\[[0-?]*[ -/]*[@-~]/;
/** Such as a link's address or the window's title. */
const COMMAND_STRING = /\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)/;
/** A choice of character set, or a saved cursor. `tput sgr0` prints one. */
const SHORT_ESCAPE = /\x1b(?:[()][0-B]|[78=>c])/;
// Node's stripVTControlCharacters differs between the releases that we support, and some leave a link's address in.
const ESCAPES = new RegExp([CONTROL_SEQUENCE, COMMAND_STRING, SHORT_ESCAPE].map(({ source }) => source).join("|"), "g");
/** To the line's start, or some lines up or down; or they erase the line, or all below it. */
const MOVES = /(\r|\x1b\[[01]?G|\x1b\[2K|\x1b\[0?J|\x1b\[\d*[ABEF]|\x1bM)/;
const MOVES_BACK = /\r(?!\n)|\x1b\[(?:[01]?G|\d*[AF])|\x1bM/;
const DIFF_START = /^(diff |--- .*\n\+\+\+ |@@ |Index: |commit [0-9a-f]{7}|From [0-9a-f]{40} )/;

const PROGRESS =
  /\d ?%|\d ?\/ ?\d+(?![\d/])|B\/s|\d:\d\d|[=#]{3}|\.\.\.|[…\u2500-\u259f\u2800-\u28ff]|^\s*[|/\\-](\s|$)/;
/** A comma between two fields, and not within a number or before a word. */
const FIELDS = /\t|\S;\S|\S,(?!\d{3}\b)\S/;

/** Takes whole lines, in blocks. A redraw that reaches into an earlier block leaves that as it was. */
export class LogCleaner {
  private start: string | undefined;

  clean(block: string): string {
    this.start ??= block.slice(0, 2000);
    // In a diff, every such character is part of some file, but for the colours of a diff that has them.
    if (DIFF_START.test(this.start) || !["\x1b", "\r", "\b"].some((control) => block.includes(control))) return block;
    if (DIFF_START.test(this.start.replace(ESCAPES, ""))) return block.replace(ESCAPES, "");
    const shown = MOVES_BACK.test(block) ? withoutRedraws(block) : block.replace(ESCAPES, "");
    return shown.includes("\b") ? withoutOverstrikes(shown) : shown;
  }
}

function withoutRedraws(block: string): string {
  const rows: string[] = [];
  let at = -1;
  for (const line of block.split(/\r?\n/)) {
    rows[++at] ??= "";
    const keepsReturns = line.includes("\r") && !isRedrawn(line);
    /** The next text takes the place of what the row has. */
    let overwrites = true;
    for (const [index, part] of line.split(MOVES).entries()) {
      if (index % 2 === 0 || (part === "\r" && keepsReturns)) {
        const text = part.replace(ESCAPES, "");
        if (text) rows[at] = overwrites ? text : rows[at] + text;
        overwrites &&= !text;
        continue;
      }
      const count = Number(/\d+/.exec(part)?.[0] ?? 1);
      if (/[BE]$/.test(part)) at = Math.min(at + count, rows.length - 1);
      else if (/[AFM]$/.test(part)) at = count <= at ? at - count : rows.push("") - 1;
      else if (part.endsWith("K")) rows[at] = "";
      else if (part.endsWith("J")) rows.splice(at, Infinity, overwrites ? "" : (rows[at] ?? ""));
      overwrites ||= !part.endsWith("J");
    }
  }
  return rows.join("\n");
}

/** A return also ends a line in some programs' files, and stands in cells of tables. There no text may be lost. */
function isRedrawn(line: string): boolean {
  if (/\r\x1b\[[02]?K|\x1b\[[02]?K\r/.test(line)) return true;
  const states = line
    .replace(ESCAPES, "")
    .split("\r")
    .filter((state) => state.trim());
  const shapes = states.map((state) => state.replace(/[\d\s.,]+/g, ""));
  const passing = states
    .slice(0, -1)
    .filter(
      (state, at) =>
        !FIELDS.test(state) && (PROGRESS.test(state) || [shapes[at - 1], shapes[at + 1]].includes(shapes[at])),
    );
  return states.length < 2 || passing.length * 3 >= (states.length - 1) * 2;
}

/** A spinner backs over its last state, and `man` makes a letter bold by typing it twice. */
function withoutOverstrikes(text: string): string {
  const kept: string[] = [];
  for (const character of text) {
    if (character !== "\b") kept.push(character);
    else if (kept.at(-1) !== "\n") kept.pop();
  }
  return kept.join("");
}
