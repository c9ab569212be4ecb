import { afterKey, keysIn, PASTE } from "../../protocol/keys.ts";

/** The row in which the user writes to claude during a turn. */
export class Row {
  text = "";
  /** The user has typed into it, and has not pressed Enter since. */
  isUnfinished = false;
  private isPasting = false;

  /** `enter` gets the text at each Enter, and returns whether it has taken it. */
  take(keys: string, enter: (line: string) => boolean): void {
    for (const key of keysIn(keys.replaceAll("\r\n", "\r"))) {
      const isNewline = key === "\r" || key === "\n";
      if (key === PASTE.start || key === PASTE.end) this.isPasting = key === PASTE.start;
      else if (this.isPasting && (isNewline || key === "\t")) this.text += isNewline ? "\n" : key;
      else if (!isNewline) this.text = afterKey(this.text, key);
      else if (!this.text.trim() || enter(this.text.trim())) this.text = "";
      else this.text += " ";
      this.isUnfinished = this.text !== "" && (this.isPasting || !isNewline);
    }
  }

  /** For what was typed before the row was there. That may have been meant for the shell, so Enter does not send it. */
  takeUnseen(keys: string): void {
    this.take(keys, () => false);
  }
}
