import { dirname } from "node:path";
import { parse, TomlError } from "smol-toml";
import { usageError } from "../system/failure.ts";
import { cachedByFile, readIfPresent } from "../system/files.ts";
import { type Definition, SETTINGS, type Settings } from "./definitions.ts";

export const readConfig = cachedByFile((path): Partial<Settings> => {
  const entries = Object.entries(parseToml(path)).map(([key, value]) => {
    if (!Object.hasOwn(SETTINGS, key)) {
      throw usageError(
        `${path}: ${key} is not a setting; remove it, or use one of ${Object.keys(SETTINGS).join(", ")}`,
      );
    }
    const { schema, expected }: Definition<unknown> = SETTINGS[key as keyof Settings];
    const parsed = schema.safeParse(value);
    if (!parsed.success) throw usageError(`${path}: ${key} must be ${expected}, not ${JSON.stringify(value)}`);
    return [key, parsed.data];
  });
  const config = Object.fromEntries(entries) as Partial<Settings>;
  // A relative path in the file cannot mean whichever directory the question is asked in.
  for (const key of ["system_file", "claude_bin"] as const) {
    const value = config[key];
    const isPath = key === "system_file" || value?.includes("/");
    if (value && isPath && !/^[~/]/.test(value)) config[key] = `${dirname(path)}/${value}`;
  }
  return config;
});

function parseToml(path: string): Record<string, unknown> {
  const text = readIfPresent(path, true) ?? "";
  try {
    return parse(text);
  } catch (error) {
    if (!(error instanceof TomlError)) throw error;
    const [cause] = error.message.replace("Invalid TOML document: ", "").split("\n");
    const line = text.split("\n")[error.line - 1]?.trim();
    throw usageError(`${path}, line ${error.line} (${line}): ${cause}. Write each setting once, as key = "value"`);
  }
}
