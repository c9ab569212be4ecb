import { type ClaudeSettings, mergeSettings } from "../../claude/settings.ts";

/** These skills of claude's set up claude itself, and their names say so. */
const SET_UP_SKILLS = ["update-config", "keybindings-help", "fewer-permission-prompts", "plugin-authoring"];

/**
 * A side question sends claude's list of skills and our notes anew each time, where the prompt cache cannot serve
 * them. Listing these skills by name alone makes room for the notes. The user's own choice for a skill stands.
 */
export function withShorterListing(ours: ClaudeSettings | undefined, users: ClaudeSettings): ClaudeSettings {
  const open = SET_UP_SKILLS.filter((name) => users.skillOverrides?.[name] === undefined);
  return mergeSettings(ours, { skillOverrides: Object.fromEntries(open.map((name) => [name, "name-only"])) });
}
