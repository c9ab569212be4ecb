// One claude serves all lean questions, so whatever differs between them travels with each question.
import { findClaude, type Launch } from "../../claude/launch.ts";
import type { Message } from "../../claude/message.ts";
import { mergeSettings } from "../../claude/settings.ts";
import { mayGoByDirectory } from "../../claude/wrapper.ts";
import type { Request } from "../../protocol/request.ts";

export const LEAN_PROMPT =
  "You answer questions from a shell prompt. You have no tools. Be brief and exact. " +
  "A note ahead of each question gives the user's working directory, which is the one that counts, and may say how to reply.";

export function briefingFor({ shell, cwd }: Request, wantsCommand: boolean): string {
  const directory = `The working directory is ${cwd}.`;
  if (!wantsCommand) return directory;
  return [
    "Turn the user's request into one command line, to be reviewed and then run.",
    `The shell is ${shell}. The system is ${process.platform === "darwin" ? "macOS (Darwin, BSD tools)" : "Linux"}.`,
    directory,
    "Reply with the command alone: no prose, no code fence, no prompt sign. Join several steps with && or |.",
    "If the request is a command with a # comment after it, change the command as the comment says, and drop the comment.",
    'If you have no command, or must ask back, reply with one sentence that starts with "# ".',
  ].join("\n");
}

export function withBriefing(message: Message, briefing: string | undefined): Message {
  if (briefing === undefined) return message;
  return {
    ...message,
    attachments: [{ kind: "text", tag: "system-reminder", text: briefing }, ...message.attachments],
  };
}

/** A lean claude stays where it is when the shell moves, unless an @mention, a command or a hook needs the directory. */
export function inRootIfPossible(launch: Launch, message?: Message): Launch {
  const interpreted = message && !message.literal && /^\s*\/|@/.test(message.text);
  if (!launch.leanPrompt || interpreted || launch.loadsProject || launch.runsCommands) return launch;
  const bin = findClaude(launch);
  if (mayGoByDirectory(bin)) return launch;
  // With no tools and no mention, there is nothing for a project's rules to forbid.
  const settings = { ...launch.settings, permissions: undefined, disableAutoMode: undefined };
  return {
    ...launch,
    bin,
    cwd: "/",
    inode: 0,
    settings: mergeSettings(settings),
  };
}
