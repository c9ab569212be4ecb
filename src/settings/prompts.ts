import { join } from "node:path";
import type { Environment } from "../protocol/environment.ts";
import { usageError } from "../system/failure.ts";
import { namesIn, readIfPresent } from "../system/files.ts";
import { configDirectory, expandPath, whyMisnamed } from "./paths.ts";

export function roleNames(env: Environment): string[] {
  return namesIn(rolesDirectory(env)).flatMap((file) => /^(.+)\.md$/.exec(file)?.[1] ?? []);
}

export function readRole(name: string, env: Environment): string {
  const directory = rolesDirectory(env);
  const roles = roleNames(env);
  // macOS may store a name in another Unicode form than it was typed in.
  const role = roles.find((candidate) => candidate.normalize() === name.normalize());
  const text = role && readPrompt(join(directory, `${role}.md`));
  if (text !== undefined) return text;
  const others = roles.length > 0 ? `, or use one of: ${roles.join(", ")}` : "";
  throw usageError(`there is no role ${name}; write ${directory}/${name}.md${others}`);
}

export function readSystemFile(path: string, cwd: string, env: Environment): string | undefined {
  if (!path) return undefined;
  const file = expandPath(path, cwd, env);
  const text = readPrompt(file);
  if (text !== undefined) return text;
  const misnamed = whyMisnamed(file);
  const problem = misnamed ? `cannot read ${file}: ${misnamed}` : `${file} does not exist; create it`;
  throw usageError(`${problem}, or change CC_SHELL_SYSTEM_FILE (system_file)`);
}

function rolesDirectory(env: Environment): string {
  return join(configDirectory(env), "roles");
}

function readPrompt(path: string): string | undefined {
  return readIfPresent(path, true)?.replaceAll("\r\n", "\n").trim();
}
