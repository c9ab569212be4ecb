// One claude serves all lean questions, so whatever differs between them travels with each question.
import { findClaude, type Launch } from "../../claude/launch.ts";
import type { Message } from "../../claude/message.ts";
import { mergeSettings } from "../../claude/settings.ts";
import { mayGoByDirectory } from "../../claude/wrapper.ts";

export const LEAN_PROMPT =
  "You answer questions from a shell prompt. You have no tools. Be brief and exact. " +
  "A note ahead of each question gives the user's working directory, which is the one that counts, and may say how to reply.";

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
