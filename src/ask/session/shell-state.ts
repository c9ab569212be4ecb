import { join } from "node:path";
import * as z from "zod/mini";
import { messageOf } from "../../system/failure.ts";
import { newestOf, stampOf } from "../../system/files.ts";
import { isBlank, readState, writeState } from "../../system/state-files.ts";

const pointer = z.object({ directory: z.string(), name: z.optional(z.string()) });
export type ConversationPointer = z.infer<typeof pointer>;

const shellState = z.looseObject({
  conversation: z.optional(pointer),
  /** claude's config directory for `conversation`, and the shell's conversations in the others that it has used. */
  home: z.optional(z.string()),
  elsewhere: z.optional(z.record(z.string(), z.optional(pointer))),
  /** From /model, /tools and /mode. */
  model: z.optional(z.string()),
  tools: z.optional(z.string()),
  mode: z.optional(z.enum(["default", "plan", "acceptEdits", "auto"])),
  /** The number of the last command that went with a question. */
  attached: z.optional(z.number()),
  /** The user's consent, where the config file could not take it. */
  context: z.optional(z.enum(["failed", "never"])),
  /** The notices that are given only once. */
  told: z.optional(z.array(z.string())),
});
export type ShellState = z.infer<typeof shellState>;

/** What a shell's next helper must know. It is written to several directories, since any one can be lost or full. */
export class SavedState {
  private readonly unwritable = new Map<string, string>();
  private readonly stamps = new Map<string, string>();
  private known: ShellState = {};

  /** Why the last change could be written nowhere. */
  get unsaved(): string | undefined {
    return this.unwritable.size === this.stamps.size ? [...this.unwritable.values()].at(-1) : undefined;
  }

  get current(): ShellState {
    // A file that a cleaner took leaves what we remember in force.
    const changed = [...this.stamps].filter(([path, known]) => ![known, ""].includes(stampOf(path)));
    if (changed.length === 0) return this.known;
    const written = [...this.stamps.keys()].filter((path) => stampOf(path) && !isBlank(path));
    const newest = newestOf(written);
    this.known = (newest && readState(newest, shellState)) || this.known;
    this.noteStamps();
    return this.known;
  }

  /** Also writes the state there again, if it has been lost. */
  keepIn(directory: string): void {
    const path = join(directory, "shell.json");
    if (!this.stamps.has(path)) this.stamps.set(path, "");
    if (!stampOf(path) && !this.unwritable.has(path) && Object.keys(this.current).length > 0) this.update({});
  }

  update(change: ShellState): void {
    this.known = { ...this.current, ...change };
    this.unwritable.clear();
    for (const path of this.stamps.keys()) {
      try {
        writeState(path, this.known);
      } catch (error) {
        this.unwritable.set(path, messageOf(error));
      }
    }
    this.noteStamps();
  }

  private noteStamps(): void {
    for (const path of this.stamps.keys()) this.stamps.set(path, stampOf(path));
  }
}
