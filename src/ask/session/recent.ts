import type { Request } from "../../protocol/request.ts";
import type { CodeBlock } from "../../render/code-blocks.ts";
import type { Options } from "../options/parse.ts";

export interface Exchange {
  question: string;
  answer: string;
}

export interface LastAnswer {
  text: string;
  /** Where they differ from those of the text: a terminal also shows what was said between tool calls. */
  blocks?: CodeBlock[];
  /** From --chat. */
  chat?: string;
}

/** A command that claude wants the user to run in their own shell. */
export interface Handed {
  command: string;
  /** The question in whose turn it was handed over, and the options with which the conversation is to go on. */
  during: Request;
  options: Options;
  /** The conversation's directory. */
  conversation: string;
  /** The number of the line that it is on. */
  lineNumber: number;
  /** That line has ended, and the conversation did not go on. */
  isOver?: boolean;
  wasSuspended?: boolean;
}

export const EXCHANGES_KEPT = 3;

/** What was last said in a shell. It lives in memory alone, and starts afresh with each conversation. */
export class Recent {
  answer: LastAnswer | undefined;
  /** Of the shell's conversation, the oldest first. */
  exchanges: Exchange[] = [];
  /** What the command key was asked, and what it replied. */
  proposals: Exchange[] = [];
  /** A proposal that the conversation has not heard of. */
  untold: Exchange | undefined;
  /** The repository that the conversation has followed the user into, and where -c is to find another. */
  strayedInto: string | undefined;
  /** It stays until the conversation has heard what became of it. */
  handed: Handed | undefined;

  add(kind: "exchanges" | "proposals", exchange: Exchange): void {
    this[kind] = [...this[kind], exchange].slice(-EXCHANGES_KEPT);
  }
}
