/** These show a desktop notification for an escape sequence. Any other terminal might print it. */
const NOTIFIERS: [terminal: RegExp, sequence: (text: string) => string][] = [
  [/^(iTerm\.app|WezTerm|ghostty|xterm-ghostty)$/, (text) => `\x1b]9;${text}\x1b\\`],
  [/^xterm-kitty$/, (text) => `\x1b]99;;${text}\x1b\\`],
  [/^(foot|rxvt-unicode)/, (text) => `\x1b]777;notify;cc-shell;${text}\x1b\\`],
];

/** The bell, and the terminal's notification if it has one. `text` must be our own. */
export function callForAttention(text: string, { TERM = "", TERM_PROGRAM = "" }: Record<string, string>): string {
  // A multiplexer passes on only the bell, whatever terminal its variables still name.
  const names = /^(tmux|screen)/.test(TERM) ? [] : [TERM_PROGRAM, TERM];
  const [, notify] = NOTIFIERS.find(([terminal]) => names.some((name) => terminal.test(name))) ?? [];
  return `${notify?.(text) ?? ""}\x07`;
}
