import type { Wanted } from "../../protocol/recording.ts";
import type { Reading } from "../search/find.ts";
import type { Dump } from "../search/rows.ts";
import type { ShellProcess } from "../shell-process.ts";
import type { Run } from "./programs.ts";

/** More rows than this are not asked for, where a terminal lets us choose. */
export const MOST_ROWS = 20_000;

export interface Access {
  shell: ShellProcess;
  /** The shell's exported variables. */
  variables: Record<string, string>;
  run: Run;
  signal: AbortSignal;
}

/** From a terminal that knows where each command's output begins and ends, so that no search is needed. */
export type ExactReader = (command: Wanted & { line: string }) => Promise<Reading>;

/** The text of the shell's own pane, or a Failure that says in one clause what to switch on. */
export type Read = (access: Access) => Promise<Dump | ExactReader>;

export interface Terminal {
  name: string;
  /** Matches the name of the process that makes its ttys. */
  host: RegExp;
  /** A variable that it exports only once the user has let programs read it. */
  switchedOnBy?: string;
  load(): Promise<{ read: Read }>;
}
