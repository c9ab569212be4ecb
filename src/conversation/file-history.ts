import { rmSync } from "node:fs";
import { join } from "node:path";
import type { FileWatcher, Writer } from "../claude/writing-tools.ts";
import type { Environment } from "../protocol/environment.ts";
import type { FileReport, Recorder } from "../snapshots/recorder.ts";
import { namesIn, stampOf } from "../system/files.ts";
import type { Store } from "./store.ts";

/** A conversation's snapshots. Their code is loaded by the first tool that can write, so no other turn pays for it. */
export class FileHistory implements FileWatcher {
  private recorder: Promise<Recorder> | undefined;
  private readonly directory: string;

  constructor(private readonly store: Store) {
    this.directory = store.snapshots;
  }

  watch(writer: Writer): Promise<void> {
    return this.load().then((recorder) => recorder.watch(writer));
  }

  discard(): void {
    void this.recorder?.then((recorder) => recorder.discard());
  }

  finish(): void {
    void this.recorder?.then((recorder) => recorder.finish());
  }

  reportOn(question: string): Promise<FileReport> | undefined {
    return this.recorder?.then((recorder) => recorder.reportOn(question));
  }

  /** Brings the journal up to date. The caller holds the conversation's lock. */
  async settle(env: Environment): Promise<void> {
    if (this.recorder || stampOf(this.directory)) await (await this.load()).settle(env);
  }

  /** A repository's index can take megabytes, and is soon made again if the conversation goes on. */
  async dropIndexes(): Promise<void> {
    if (!this.recorder) return;
    await (await this.recorder).idle();
    if (!stampOf(this.directory)) return;
    // A scan that lost its index half-way, here or in another shell, would take every file for removed.
    await this.store.ifUnlocked(() => {
      for (const name of namesIn(this.directory))
        if (name.endsWith(".git")) rmSync(join(this.directory, name, "index"), { force: true });
    });
  }

  private load(): Promise<Recorder> {
    return (this.recorder ??= import("../snapshots/recorder.ts").then(({ Recorder }) => new Recorder(this.directory)));
  }
}
