// The JSON messages of the unix socket and the WebSocket. Each carries the id of the question that it belongs to.
// Those marked public are promised in docs/protocol.md. The rest pass only between our client and a helper, on the
// unix socket, and may change in any release.
import type { Outcome, Program, Prompt, Request } from "./request.ts";

/** Where a shell gives the client its request. Not in the arguments, where other users could read it. */
export const REQUEST_FD = 3;

export type Id = string | number;

/** Public: asks with the directory, settings and environment of whoever serves. */
export interface ProgramQuestion {
  question: string;
  data?: string;
  cwd?: string;
  args?: string[];
}

/** Public. */
export interface Cancel {
  cancel: true;
}

/** Asks with all that the client knows. The helper then uses the client's stdio and terminal. */
export interface WholeRequest {
  request: Request;
  /** The client's, to see whether it is in the foreground. */
  pid: number;
  /** Send `text` and `reset`. */
  events: boolean;
}

/** The same for a shell's own question, which the client has not read: the shell's request in base64. */
export interface RawRequest {
  raw: string;
  pid: number;
}

/** Lends the client's terminal to the shell's question that gave out this ticket. */
export interface Ticket {
  ticket: string;
}

/** Asks whether the helper would answer a one-off. Status 0 says that it is alive, of this build, and confined alike. */
export interface Borrow {
  borrow: string;
}

/** The first message of our own client. */
export type Opening = WholeRequest | Ticket | Borrow;

/** After `read` or `more`: the next bytes in base64, or null at their end. */
export interface Input {
  input: string | null;
}

/** After `prompt` or `run`: what was typed, or the program's status with its output on the next lines. Null if there is none. */
export interface Answer {
  answer: string | null;
}

/** After `keyboard`: what a KeyListener gets, with null for its end. */
export interface Keys {
  keys: string | null;
  columns?: number;
}

export type ToHelper = ProgramQuestion | Cancel | Opening | Input | Answer | Keys;

export type PublicReply =
  | { type: "text" | "notice"; text: string }
  | { type: "reset" }
  | { type: "error"; status: number; error: string }
  | { type: "done"; status: number; text: string; error?: string };

export type FromHelper =
  | PublicReply
  /** Comes first for a request. Until then nothing has been done, so the client may try another way. */
  | { type: "accepted" }
  | { type: "stdout" | "stderr"; text: string }
  /** At Ctrl+C, send `cancel` and read on to the end, since finished answers may still be owed. */
  | { type: "grace" }
  /** Start sending stdin, or this path. */
  | { type: "read"; path?: string }
  /** Send the next bytes. */
  | { type: "more" }
  /** The question has its place in line. */
  | { type: "placed" }
  | { type: "prompt"; prompt: Prompt }
  /** Take the prompt away. */
  | { type: "withdraw" }
  /** Start sending keys, or stop. */
  | { type: "keyboard"; held: boolean }
  | { type: "run"; program: Program }
  | { type: "done"; status: number; outcome: Outcome };
