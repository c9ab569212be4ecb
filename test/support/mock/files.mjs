import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

export const readText = (path) => (existsSync(path) ? new TextDecoder().decode(readFileSync(path)) : "");

/** Like claude, takes a file that it cannot read for an empty one. */
export function readJson(path) {
  try {
    return JSON.parse(readText(path)) ?? {};
  } catch {
    return {};
  }
}

/** The value of a flag that takes JSON or the name of a file. */
export const jsonOrFile = (value) => (value[0] === "{" ? JSON.parse(value) : readJson(value));

export const userState = () => readJson(join(process.env.CLAUDE_CONFIG_DIR || homedir(), ".claude.json"));

export const lineage = (directory) => (directory === "/" ? [directory] : [...lineage(dirname(directory)), directory]);
