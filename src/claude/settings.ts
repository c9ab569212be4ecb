import * as z from "zod/mini";
import { maybe } from "./events.ts";

const names = maybe(z.array(z.string()));
/** One wrong entry, or a rule that is not in a list, must not cost the rules that forbid something. */
const rules = z.optional(
  z.transform((given: unknown) => [given].flat().filter((rule): rule is string => typeof rule === "string")),
);

/** The keys of claude's settings.json that we look at. The others pass through. */
export const claudeSettings = z.looseObject({
  model: maybe(z.string()),
  availableModels: names,
  effortLevel: maybe(z.string()),
  modelSettings: maybe(z.record(z.string(), z.looseObject({ effortLevel: maybe(z.string()) }))),
  hooks: maybe(z.record(z.string(), z.unknown())),
  enabledPlugins: maybe(z.record(z.string(), z.unknown())),
  env: maybe(z.record(z.string(), z.coerce.string())),
  permissions: maybe(z.looseObject({ allow: names, deny: rules, ask: rules, defaultMode: maybe(z.string()) })),
  enableAllProjectMcpServers: maybe(z.boolean()),
  enabledMcpjsonServers: names,
  disabledMcpjsonServers: names,
  claudeMdExcludes: names,
  outputStyle: maybe(z.string()),
  includeGitInstructions: maybe(z.boolean()),
  skillOverrides: maybe(z.record(z.string(), z.unknown())),
});
export type ClaudeSettings = z.infer<typeof claudeSettings>;

export function restrictingRulesIn({ permissions: { deny = [], ask = [] } = {} }: ClaudeSettings): string[] {
  return [...deny, ...ask];
}

export const LOGIN_COMMANDS = [
  "apiKeyHelper",
  "awsAuthRefresh",
  "awsCredentialExport",
  "gcpAuthRefresh",
  "proxyAuthHelper",
];

/** The earliest moment at which claude runs a command of the user's. */
export type CommandTime = "to log in" | "at start" | "later";

/** A plugin may bring any kind of hook, and so may an argument, which can also name a path from the directory. */
export function commandsIn(settings: ClaudeSettings, hasArguments: boolean): CommandTime | undefined {
  const { hooks = {}, enabledPlugins = {}, otelHeadersHelper } = settings;
  if (otelHeadersHelper || LOGIN_COMMANDS.some((key) => settings[key])) return "to log in";
  if (hasArguments || hooks.SessionStart || Object.values(enabledPlugins).some(Boolean)) return "at start";
  return Object.keys(hooks).length > 0 ? "later" : undefined;
}

/** As claude merges its sources: lists add up, and otherwise the later one wins. Whatever is empty is left out. */
export function mergeSettings(...layers: (object | undefined)[]): ClaudeSettings {
  const merged: Record<string, unknown> = {};
  for (const [key, value] of layers.flatMap((layer) => Object.entries<unknown>({ ...layer }))) {
    const earlier = merged[key];
    const next = Array.isArray(value)
      ? [...new Set([...(Array.isArray(earlier) ? (earlier as unknown[]) : []), ...(value as unknown[])])]
      : isObject(value)
        ? mergeSettings(isObject(earlier) ? earlier : {}, value)
        : value;
    if (next !== undefined && key !== "__proto__" && !(isObject(next) && Object.keys(next).length === 0))
      merged[key] = next;
  }
  return merged;
}

/** claude matches paths as globs and splits lists of rules, so each character that means something there becomes a ?. */
export function asPattern(path: string): string {
  return path.replace(/[*[\]{}()!\\,\n]/g, "?");
}

function isObject(value: unknown): value is object {
  return typeof value === "object" && value !== null;
}
