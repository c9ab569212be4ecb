import type { Options } from "../options/parse.ts";

export interface Situation {
  /** The options so far, while a question is being typed. Without them the shell is resting at its prompt. */
  typed?: Options;
  askedLately: boolean;
  lastChat?: string;
}

export interface NextQuestion {
  options: Options;
  /** It begins a conversation, as after /new or in a new chat. */
  isFirst?: boolean;
  /** Otherwise it is a mere guess. */
  likely: boolean;
  /** It is so sure to come that its claude may run hooks and MCP servers. */
  whole: boolean;
}

/** The questions that a claude is worth starting for, the likeliest first. */
export function nextQuestions({ typed, askedLately, lastChat }: Situation): NextQuestion[] {
  if (typed) {
    if (typed.each || typed.schema || typed.help) return [];
    // A system prompt may be half typed, and -c has yet to switch the shell to its conversation.
    return [{ options: typed, likely: true, whole: !(typed.system || typed.role || typed.continue) }];
  }
  const plain = { options: {}, likely: true, whole: false };
  // A tab in which nothing has been asked gets one claude, so that ten new tabs do not start thirty.
  if (!askedLately) return [plain];
  const others: Options[] = [{ command: true }, ...(lastChat ? [{ chat: lastChat }] : []), { once: true }];
  const guess = { ...plain, likely: false };
  return [plain, ...others.map((options) => ({ ...guess, options })), { ...guess, isFirst: true }];
}
