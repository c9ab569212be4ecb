// A piped log, as a terminal would have left it: without colour codes, and with only the last state of a progress bar.

const CONTROL_SEQUENCE = /\x1b\[[0-?]*[ -/]*[@-~]/;
/** Such as a link's address or the window's title. */
const COMMAND_STRING = /\x1b\][^\x07\x1b\n]*(?:\x07|\x1b\\)/;
/** A choice of character set, or a saved cursor. `tput sgr0` prints one. */
const SHORT_ESCAPE = /\x1b(?:[()][0-B]|[78=>])/;
// Node's stripVTControlCharacters differs between the releases that we support, and some leave a link's address in.
const ESCAPES = new RegExp([CONTROL_SEQUENCE, COMMAND_STRING, SHORT_ESCAPE].map(({ source }) => source).join("|"), "g");
/** To the line's start, or some lines up or down. */
const MOVES = /(\r?\n|\r|\x1b\[[01]?G|\x1b\[2K|\x1b\[\d*[ABEF])/;
const MOVES_BACK = /\r(?!\n)|\x1b\[(?:[01]?G|\d*[AF])/;

/** Takes whole lines, in blocks. A redraw that reaches into an earlier block leaves that as it was. */
export class LogCleaner {
  private hasReturnsForNewlines: boolean | undefined;

  clean(block: string): string {
    this.hasReturnsForNewlines ??= endsLinesWithReturn(block);
    if (this.hasReturnsForNewlines || !["\x1b", "\r", "\b"].some((control) => block.includes(control))) return block;
    const shown = (MOVES_BACK.test(block) ? withoutRedraws(block) : block).replace(ESCAPES, "");
    return shown.includes("\b") ? withoutOverstrikes(shown) : shown;
  }
}

/** Some programs on a Mac still save text so, and each of its lines would pass for a redraw. A table's cell may have a \n. */
function endsLinesWithReturn(start: string): boolean {
  const firstLine = /^[^\r\n\x1b]+(?=\r[^\n\x1b])/.exec(start)?.[0];
  if (firstLine === undefined || /\d ?%/.test(firstLine)) return false;
  return !start.includes("\n") || /[,;\t]/.test(firstLine);
}

function withoutRedraws(block: string): string {
  const rows = [""];
  let at = 0;
  /** The next text takes the place of what the row has. */
  let overwrites = false;
  for (const [index, part] of block.split(MOVES).entries()) {
    if (index % 2 === 0) {
      const text = part.replace(ESCAPES, "");
      if (text) rows[at] = overwrites ? text : rows[at] + text;
      overwrites &&= !text;
      continue;
    }
    const count = Number(/\d+/.exec(part)?.[0] ?? 1);
    if (part.endsWith("\n")) rows[++at] ??= "";
    else if (/[BE]$/.test(part)) at = Math.min(at + count, rows.length - 1);
    else if (/[AF]$/.test(part)) at = count <= at ? at - count : rows.push("") - 1;
    else if (part.endsWith("K")) rows[at] = "";
    overwrites = true;
  }
  return rows.join("\n");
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
