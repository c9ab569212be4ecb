import { fstatSync, openSync, unlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { ShellRequest } from "../protocol/shell-request.ts";
import { isPrivate } from "../runtime/directory.ts";
import { makePrivateDirectory, PRIVATE_FILE } from "../system/files.ts";

/** Where the client leaves what the shell itself must do. If it cannot be written, only $REPLY is missed. */
export class FramesFile {
  private fd: number | undefined;

  constructor(
    private readonly directory: string,
    private readonly request: ShellRequest,
  ) {}

  /** Opening takes longer than writing, and can be done while claude works. */
  prepare(): void {
    attempt(() => (this.fd = isPrivate(this.directory) ? this.openIn(this.directory) : undefined));
  }

  /** In the runtime directory, or else where the shell looks next. */
  async write(frames: string): Promise<void> {
    if (this.fd === undefined || fstatSync(this.fd).nlink === 0) this.prepare();
    const { fd } = this;
    if (fd !== undefined && attempt(() => writeFileSync(fd, frames))) return;
    // On a full disk it is there, and empty.
    if (fd !== undefined) attempt(() => unlinkSync(this.pathIn(this.directory)));
    const lasting = (await import("./in-process.ts")).lastingDirectoryFor(this.directory, this.request.env);
    attempt(() => {
      makePrivateDirectory(lasting);
      writeFileSync(this.openIn(lasting), frames);
    });
  }

  private openIn(place: string): number {
    return openSync(this.pathIn(place), "w", PRIVATE_FILE);
  }

  private pathIn(place: string): string {
    return join(place, `frames.${this.request.pid}`);
  }
}

function attempt(work: () => void): boolean {
  try {
    work();
    return true;
  } catch {
    return false;
  }
}
