import { stripVTControlCharacters } from "node:util";

/** Home, as the terminals send it. Ctrl+A does the same. */
const HOME = /\x1b(\[H|OH|\[[17]~)/g;

/**
 * Notices a line with a leading space among the keys that go to a running command. That command may be a shell whose
 * marks do not reach us, as behind ssh or sudo. It holds none of the keys, which may be a password.
 */
export class TypedLines {
  private column = 0;
  private beginsWithSpace = false;
  private hasWord = false;

  /** Whether these keys enter such a line. */
  enterPrivateLine(keys: Buffer): boolean {
    let found = false;
    for (const key of stripVTControlCharacters(keys.toString("latin1").replace(HOME, "\x01"))) {
      found ||= "\r\n".includes(key) && this.beginsWithSpace && this.hasWord;
      if ("\r\n\x03\x15".includes(key)) this.reset();
      else if (key === "\x01") this.column = 0;
      else if ("\b\x7f".includes(key)) this.column = Math.max(0, this.column - 1);
      else if (key >= " ") {
        if (this.column++ === 0) this.beginsWithSpace = key === " ";
        this.hasWord ||= key !== " ";
      }
    }
    return found;
  }

  reset(): void {
    this.column = 0;
    this.beginsWithSpace = this.hasWord = false;
  }
}
