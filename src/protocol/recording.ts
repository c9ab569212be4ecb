// What a helper and a recorder say to each other: one line of JSON each way, over the recorder's socket.

/** Exported in a recorded shell. It names the recorder's directory, which holds the two files below. */
export const RECORDER_VARIABLE = "CC_SHELL_RECORDER";
/** Exported where a recorder was asked for and did not start. It says why not. */
export const REFUSAL_VARIABLE = "CC_SHELL_UNRECORDED";
export const RECORDER_SOCKET = "socket";
/** Two lines: the path of the recorded terminal, and the key that a shell on it puts in its marks. */
export const RECORDER_KEY_FILE = "key";
/** The recorder's process has this name. Linux keeps 15 characters of one. */
export const RECORDER_TITLE = "cc-shell-record";

export interface Wanted {
  shellPid: number;
  /** The shell's number for the line. Without it, the line that is running is meant. */
  number?: number;
}

export interface Circumstances {
  columns: number;
  rows: number;
  /** The shell did not mark the start of the output, so the bytes begin with its prompt and what was typed there. */
  hasEntry: boolean;
  /** The bytes end with what zsh draws to keep an unfinished line from its prompt. */
  isPadded: boolean;
}

/** The bytes that a command sent to the terminal, in base64, with `omitted` bytes missing between the two parts. */
export interface Recording extends Circumstances {
  head: string;
  omitted: number;
  tail: string;
}

export type RecorderReply = Recording | { unavailable: string };
