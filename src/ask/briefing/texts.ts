// Every word of our notes to claude. docs/briefing.md prints them, and a test holds it to these.
import { OWN_PREFIX } from "../../claude/own-server.ts";

export const NOTHING_TO_SAY = "[quiet]";

export const TEXTS = {
  brief: "The user asks from a shell prompt. Put the answer first and keep it short; they can ask for more.",
  fences: "Put each command for them in a fenced block, which /use copies to their command line.",
  bash: "Your Bash tool has no terminal and is not their shell: it cannot ask for a password, and its cd or export changes nothing for them.",
  precedence: "Their own instructions and output style outrank these notes.",

  terminal: (columns: number | string) => `From here on, your answer is shown in a terminal ${columns} columns wide.`,
  pipe: "From here on, your answer goes to a pipe, a file or a program. Give only the content asked for, in full, with no preamble, closing remark or code fence.",
  firstBlock: "From here on, only the first fenced block of your answer is kept, so put all of the content in one.",
  condition:
    'From here on, a script branches on your reply. Its first line is the one word "yes" or "no", or "unknown" if you cannot tell. Then give the reason in a sentence.',
  emptyInput: "Nothing came on stdin. If the question is about piped input, that input is empty.",

  system: (shell: string, system: string) => `The shell is ${shell}. The system is ${system}.`,

  tools: `${OWN_PREFIX}recent, output and lookup show their recent commands, what those printed, and their aliases and functions. Look there before you rerun a command of theirs.`,
  noTools: "Their earlier commands are not shared with you just now.",
  commandLine: `When a command needs a password, a terminal or their shell's own state, hand it to them with ${OWN_PREFIX}run.`,
  noCommandLine: "There is no command line to hand a command to just now.",

  repository: (root: string) => `They are now in the git repository ${root}, so any earlier git status is out of date.`,
  noRepository: "They have left that git repository, so any earlier git status is out of date.",

  revoked: "The earlier notes from cc-shell no longer apply.",
  fullScreen: "The user goes on in full-screen Claude Code, where the earlier notes from cc-shell no longer apply.",

  follow: `The user's input is a stream, and each message brings its next lines. Apply their request to those, bearing the earlier ones in mind. Say only what is new and what they asked to hear, briefly. If there is nothing, reply with ${NOTHING_TO_SAY} alone, which is not shown.`,
  skipped: (lines: number | string) => `Before these lines, ${lines} more were skipped, since they came too fast.`,
  recap: "This is what came before in this stream, and what you said of it. Do not report it again.",
  sumUp:
    "The lines so far are about to leave your context. In at most 300 words, write the notes that you need to go on with the user's request: what is normal, what you have reported, and any counts or open matters.",

  directory: (cwd: string) => `The working directory is ${cwd}.`,
  command: [
    "Turn the user's request into one command line, to be reviewed and then run.",
    "Reply with the command alone: no prose, no code fence, no prompt sign. Join several steps with && or |.",
    "If the request is a command with a # comment after it, change the command as the comment says, and drop the comment.",
    'If you have no command, or must ask back, reply with one sentence that starts with "# ".',
  ].join("\n"),
};
