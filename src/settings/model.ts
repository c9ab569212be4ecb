import { type Launch, STANDARD_MODEL } from "../claude/launch.ts";
import type { ClaudeSettings } from "../claude/settings.ts";
import type { Environment } from "../protocol/environment.ts";

/** Our own choice comes first, then any made in claude. `settings` are claude's, from all its sources. */
export function chooseModel(
  ours: string | undefined,
  { model, availableModels: available = [], env: theirs }: ClaudeSettings,
  env: Environment,
): Pick<Launch, "model" | "claudesModel"> {
  const variable = (name: string): string | undefined => theirs?.[name] || env.variables[name] || undefined;
  const claudesModel = variable("ANTHROPIC_MODEL") ?? (model || variable("ANTHROPIC_DEFAULT_MODEL"));
  const isListed = (name: string): boolean =>
    available.length === 0 ||
    name === "default" ||
    available.some((entry) => name.includes(entry) || entry.includes(name));
  if (ours ? isListed(ours) : claudesModel || available.length === 0 || available.includes(STANDARD_MODEL))
    return { model: ours, claudesModel };
  // Left to itself, claude would use its default model, which need not be on the list.
  const listed = available.find((name) => name.includes(STANDARD_MODEL)) ?? available[0];
  return { model: listed?.replace(/^(?=(opus|sonnet|haiku)-\d)/, "claude-") };
}
