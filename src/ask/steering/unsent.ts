import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { quote } from "../../proposal/quote.ts";
import { FLAG_FILES } from "../../runtime/directory.ts";
import { bytesOf, PRIVATE_FILE } from "../../system/files.ts";

/**
 * Words that claude has not got wait in a file, which the shell puts on its next command line. It is written at each
 * key, so that neither Ctrl+C nor a kill of the helper loses them. It has a `? ` line and, for a shell that has no such
 * lines, a command, each ending in a NUL.
 */
export class UnsentWords {
  private readonly path: string;
  private written: string | undefined;

  constructor(
    directory: string,
    private readonly name: string,
  ) {
    this.path = join(directory, FLAG_FILES.unsent);
  }

  /** Those of an earlier question of the same command line. */
  read(): string {
    return bytesOf(this.path).toString().split("\0")[0]?.slice("? ".length) ?? "";
  }

  write(words: string): void {
    // The helper may be removing the directory as the keyboard is released.
    if (words === this.written) return;
    this.written = words;
    // The space keeps a dash from starting an option.
    const lines = `? ${words}\0${this.name} ${quote(words.replace(/^-/, " -"))}\0`;
    try {
      writeFileSync(this.path, words.trim() ? lines : "", { mode: PRIVATE_FILE });
    } catch {
      // The runtime directory is gone or full. The words are still on the screen.
    }
  }
}
