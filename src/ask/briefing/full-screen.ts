import { type ClaudeSettings, mergeSettings } from "../../claude/settings.ts";
import { quote } from "../../proposal/quote.ts";
import { TEXTS } from "./texts.ts";

/**
 * For /open, where claude would otherwise go on writing for a pipe. A resumed conversation ignores a new system prompt,
 * and we send it no message there, so only a hook can tell it.
 */
export function withNotesRevoked(settings: ClaudeSettings | undefined): ClaudeSettings {
  const hooks = [{ type: "command", command: `echo ${quote(TEXTS.fullScreen)}` }];
  return mergeSettings(settings, { hooks: { SessionStart: [{ matcher: "resume", hooks }] } });
}
