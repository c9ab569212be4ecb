import type { LastCommand, Request } from "../../protocol/request.ts";

export const LEAN_PROMPT = "You answer questions from a shell prompt. You have no tools. Be brief and exact.";

export function commandPrompt({ shell, cwd }: Request): string {
  return [
    "Turn the user's request into one command line, to be reviewed and then run.",
    `The shell is ${shell}. The system is ${process.platform === "darwin" ? "macOS (Darwin, BSD tools)" : "Linux"}.`,
    `The working directory is ${cwd}.`,
    "Reply with the command alone: no prose, no code fence, no prompt sign. Join several steps with && or |.",
  ].join("\n");
}

export function fixQuestion({ line, status }: LastCommand): string {
  return `This command line ended with exit status ${status}. Give the corrected command line.\n\n${line}`;
}
