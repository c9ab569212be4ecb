import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Environment } from "../protocol/environment.ts";
import { usageError } from "../system/failure.ts";
import { type Definition, SETTINGS, type Settings } from "./definitions.ts";
import { configDirectory } from "./paths.ts";

export function configPath(env: Environment): string {
  return join(configDirectory(env), "config.toml");
}

/** A shell variable beats the config file, which beats the default. */
export async function readSettings(variables: Record<string, string | undefined>, env: Environment): Promise<Settings> {
  const path = configPath(env);
  const config: Record<string, unknown> = existsSync(path) ? (await import("./config.ts")).readConfig(path) : {};
  const entries = Object.entries<Definition<unknown>>(SETTINGS).map(
    ([key, { variable, standard, expected, schema }]) => {
      const value = variable && variables[variable];
      // An empty variable counts as unset, except that no tools is a choice.
      if (value === undefined || (value === "" && key !== "allowed_tools")) return [key, config[key] ?? standard];
      const parsed = schema.safeParse(value);
      if (!parsed.success) throw usageError(`${variable} must be ${expected}, not ${JSON.stringify(value)}`);
      return [key, parsed.data];
    },
  );
  return Object.fromEntries(entries) as Settings;
}
