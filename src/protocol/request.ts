import type { Readable } from "node:stream";
import type { Display } from "./display.ts";
import type { EnteredLine } from "./entered-lines.ts";
import type { Environment } from "./environment.ts";

/**
 * What a shell wants: `ask`, or `widget` for the same from a key; `open` for cc_open; `announce` for a finished job;
 * `reply` for what a subshell or the client got on its behalf; `prewarm`, or `settle` for the same after a pause;
 * `ahead` when a question may come, in a new shell or after a change of directory or environment; `report`
 * when the helper has asked what the shell's variables are between commands; `ran` once the line that claude handed
 * over has left the command line; `describe` when it comes back with the description that its question has asked for.
 */
export const OPERATIONS = [
  "ask",
  "widget",
  "open",
  "announce",
  "reply",
  "prewarm",
  "settle",
  "ahead",
  "report",
  "ran",
  "describe",
] as const;

export const SENDERS = ["joined", "socket", "web"] as const;

/** Nobody waits for these, and they have no answer. */
export function isHint({ op }: Request): boolean {
  return op === "prewarm" || op === "settle" || op === "ahead" || op === "report";
}

/** One call of `ask`, however it reached us. */
export interface Request {
  /** The default is `ask`. */
  op?: (typeof OPERATIONS)[number];
  args: string[];
  cwd: string;
  env: Environment;
  /** The settings' variables, exported or not. */
  variables: Record<string, string | undefined>;
  stdin: "data" | "terminal" | "none";
  display: Display;
  /** Such as "zsh 5.9". */
  shell: string;
  /** The pid of the shell that loaded the snippet. */
  owner?: number;
  /** From a shell with no coprocess, whose hints can overtake each other: how many it has sent, this one included. */
  hints?: number;
  /** That shell has a prompt. */
  interactive?: boolean;
  /** The name that `ask` goes by. */
  name: string;
  /** A proposed command can be put on the asker's command line. */
  editable?: boolean;
  /** If not, it can still be put in the asker's history. */
  recallable?: boolean;
  /** The asker is the client of a shell with no coprocess, which runs it again if it ends with `describe`. */
  returns?: boolean;
  /** At an interactive prompt, the oldest first. One is sent on only when the user has asked for that. */
  lines?: EnteredLine[];
  /** At an interactive prompt. */
  commandLine?: CommandLine;
  /** It is an entry of the REPL, where the user has run these with `!` since their last question. */
  repl?: { ran: RanCommand[] };
  /** The question is always a side question, unless it names a chat. */
  oneOff?: boolean;
  /** Who asks in the shell's conversation, if not the shell: `cc-shell ask --join`, or a program on either socket. */
  sender?: (typeof SENDERS)[number];
  /** The shell or subshell that asks. */
  pid?: number;
  /** It asks from a subshell on behalf of the shell, which will fetch the reply. */
  forked?: boolean;
}

export interface RanCommand {
  line: string;
  status: number;
  output: string;
}

export function isTheShellsOwn({ oneOff, sender }: Request): boolean {
  return !oneOff && !sender;
}

export interface Prompt {
  text: string;
  /** Words that answer it, each also by its first letter. Without them it takes a line of text. */
  choices?: string[];
  /** What Enter or Esc answers, if not "no". */
  unanswered?: string;
  /** This choice goes on to ask for a line, which follows it in the answer, after a space. */
  followUp?: { choice: string; text: string };
  /** How many of the text's last lines are the question, if more than one. They end each page. */
  questionLines?: number;
  /** The user has just been writing to claude, so a choice other than "no" counts only with Enter. */
  afterTyping?: boolean;
}

/** In place of a prompt's answer: the user went on with their message, and those keys have gone to the listener. */
export const WAS_TYPING = "\0";

/** It first gets what was typed before the keyboard was taken, perhaps nothing, and last undefined. A resize brings `columns`. */
export type KeyListener = (keys: string | undefined, columns?: number) => void;

export interface Program {
  file: string;
  args: string[];
  cwd: string;
  env: Record<string, string>;
  /** For its stdin, in place of the terminal. */
  input?: string;
  /** Its stdout is returned, and not shown. */
  capture?: true;
}

export interface ProgramEnd {
  status: number;
  output: string;
}

/** What only a shell can say of itself. */
export interface Description {
  /** As it would be drawn now. */
  prompt?: string;
  /** Its variables that may be secret. They serve to mask, and go nowhere. */
  secrets?: [name: string, value: string][];
  /** What its `type` says of the name that it was asked about. */
  meaning?: string;
}

/** The line that a request comes from. A shell with no coprocess adds its description, which is slow to ask it for. */
export interface CommandLine extends Description {
  /** As it runs, or as it stands when a key asks. */
  text: string;
  /** The status of what ran just before `ask`. */
  before: number;
  /** The shell itself asks, and not a subshell or a part of a pipeline. */
  direct: boolean;
  /** A line with a leading space has run in this shell. */
  afterPrivate: boolean;
}

export interface Output {
  out(text: string): void;
  err(text: string): void;
  /** A background job must not redraw the line that the user is typing on. */
  inForeground(): boolean;
}

/** Whoever made a request: a shell, our client or another program. Each leaves out what it cannot do. */
export interface Asker extends Output {
  /** Aborts when the asker is interrupted or gone. */
  readonly signal: AbortSignal;
  /** Stdin, or a path that only the asker can open. */
  open(path?: string): Readable;
  /** Settles once the asker has caught up with the output. */
  drained(): Promise<void>;
  /** Brings `signal` up to date, for an asker that finds out only by looking. */
  look?(): void;
  /** Asks to be heard out after Ctrl+C. */
  outlastInterrupt?(): void;
  /** The request has its place in line, so one that must follow it may start. */
  placed?(): void;
  /** Undefined when there is no terminal to ask on. */
  prompt?(prompt: Prompt, withdrawn: AbortSignal): Promise<string | undefined>;
  /** Not while a `prompt` is open. Undefined if the shell does not answer. */
  describeShell?(name?: string): Promise<Description | undefined>;
  /** Until the release, keys come to the listener and never reach the shell. Esc is then the same as Ctrl+C. */
  takeKeyboard?(listener: KeyListener): void;
  releaseKeyboard?(): Promise<void>;
  /** Gives the terminal to a program. */
  runProgram?(program: Program): Promise<ProgramEnd>;
  /** Gives the asker its outcome, for one that does not get it as a return value. */
  finish?(outcome: Outcome): void;
  /** For a client that takes the answer as events instead of on stdout. */
  events?: { text(delta: string): void; reset(): void };
}

/** For a request that nobody watches. */
export const NOBODY: Asker = {
  signal: new AbortController().signal,
  out: () => {},
  err: () => {},
  inForeground: () => false,
  open: () => process.getBuiltinModule("node:stream").Readable.from([]),
  drained: () => Promise.resolve(),
};

/** Serves one request, in this process or through a helper. */
export type Execute = (request: Request, asker: Asker) => Promise<Outcome>;

export interface Outcome {
  status: number;
  reply?: string;
  /** For the asker's command line. */
  command?: string;
  /** For the REPL's next entry: what was typed during the turn, and not sent. */
  unsent?: string;
  /** claude has got the REPL's commands, so they are not to be sent again. */
  tookCommands?: boolean;
  /** claude waits to hear how that command went, so the shell sends `ran` at the prompt after the next. */
  handed?: boolean;
  /** The question goes on once the shell has sent `describe`: a ticket, a space, and perhaps a name to look up. */
  describe?: string;
  /** The request needs the whole terminal: for the REPL, or for a program that this asker cannot run. */
  needs?: "repl" | "program";
  /** Background jobs have finished that the shell has not heard of. */
  announce?: boolean;
  /** A finished job's number and status, for cc_on_answer. */
  job?: string;
}
