import { lutimesSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { RECORDER_KEY_FILE, RECORDER_SOCKET, type RecorderReply, type Wanted } from "../protocol/recording.ts";
import { causeOf, Failure } from "../system/failure.ts";
import { PRIVATE_FILE } from "../system/files.ts";
import { onLines, parseJson } from "../system/lines.ts";

/** A socket's path has room for about 100 bytes. */
const LONGEST_BASE = 60;
/** The cleaner of macOS takes files that have not been touched for three days. */
const TOUCH_MS = 3_600_000;

/** Where shells and helpers find a recorder. It holds no output. */
export class RecorderDirectory {
  readonly path: string;
  readonly keyFile: string;

  /** shell/recorder.sh removes it by its own pid, should we be killed. */
  constructor(keeperPid: number) {
    this.path = makeDirectory(`cc-shell-record.${keeperPid}.`);
    this.keyFile = join(this.path, RECORDER_KEY_FILE);
  }

  publishKey(terminal: string, key: string): void {
    writeFileSync(this.keyFile, `${terminal}\n${key}\n`, { mode: PRIVATE_FILE });
    setInterval(() => lutimesSync(this.keyFile, new Date(), new Date()), TOUCH_MS);
  }

  serve(find: (wanted: Wanted) => Promise<RecorderReply>): void {
    createServer((socket) => {
      socket.on("error", () => {});
      onLines(socket, (line) => {
        void find({ shellPid: 0, ...(parseJson(line) as object) }).then((reply) => socket.end(JSON.stringify(reply)));
      });
    }).listen(join(this.path, RECORDER_SOCKET));
  }

  remove(): void {
    rmSync(this.path, { recursive: true, force: true });
  }
}

function makeDirectory(prefix: string): string {
  let problem: unknown;
  for (const base of [process.env.XDG_RUNTIME_DIR, process.env.TMPDIR, "/tmp"]) {
    try {
      if (base?.startsWith("/") && Buffer.byteLength(base) <= LONGEST_BASE) return mkdtempSync(join(base, prefix));
    } catch (error) {
      problem = error;
    }
  }
  throw new Failure(`it could not make its directory in /tmp (${causeOf(problem)})`);
}
