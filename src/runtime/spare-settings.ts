import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PRIVATE_FILE, stampOf } from "../system/files.ts";

/** A copy of the settings that the shell published. It writes them only at a prompt, which may be days away. */
export class SpareSettings {
  private readonly path: string;
  private copy: { stamp: string; bytes: Buffer } | undefined;

  constructor(directory: string) {
    this.path = join(directory, "settings");
  }

  /** Copies the file if it has changed, and puts it back if it is gone. */
  refresh(): void {
    const stamp = stampOf(this.path);
    try {
      if (stamp && stamp !== this.copy?.stamp) this.copy = { stamp, bytes: readFileSync(this.path) };
      if (!stamp && this.copy) writeFileSync(this.path, this.copy.bytes, { mode: PRIVATE_FILE, flag: "wx" });
    } catch {
      // The shell has just written newer ones, or the disk is full.
    }
  }
}
