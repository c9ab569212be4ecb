import { closeSync, existsSync, openSync, readSync } from "node:fs";
import { basename, join } from "node:path";
import type { Environment } from "../protocol/environment.ts";
import { cachedByFile, realPathOf } from "../system/files.ts";
import { runningClaudesFolder } from "./transcript.ts";

const HEAD_BYTES = 1024;
/** With this line a script says that it does the same wherever it is started. */
const SAME_EVERYWHERE = "\n# cc-shell: any directory";

/**
 * Whether this program may choose an account or a release by the directory that it is started in, as a script of the
 * user's or a version manager's shim can. It must then be started in the directory of its question.
 */
export const mayGoByDirectory = cachedByFile((program): boolean => {
  if (/^(mise|volta-shim)$/.test(basename(realPathOf(program) ?? ""))) return true;
  const head = headOf(program);
  return head.startsWith("#!") && !/^#!.*\bnode\b/.test(head) && !head.includes(SAME_EVERYWHERE);
});

/** False for a script or a shim that has started claude as its child. */
export function isClaudeItself(pid: number, env: Environment): boolean {
  return existsSync(join(runningClaudesFolder(env), `${pid}.json`));
}

function headOf(path: string): string {
  const bytes = Buffer.alloc(HEAD_BYTES);
  try {
    const fd = openSync(path, "r");
    readSync(fd, bytes);
    closeSync(fd);
  } catch {
    // A program that can be run but not read is no script.
  }
  return bytes.toString("latin1");
}
