import { homedir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";
import type { Environment } from "../protocol/environment.ts";

export function homeDirectory({ variables }: Environment): string {
  return variables.HOME || homedir();
}

export function configDirectory(env: Environment): string {
  return ours(env, env.variables.XDG_CONFIG_HOME, ".config");
}

export function stateDirectory(env: Environment): string {
  return ours(env, env.variables.XDG_STATE_HOME, ".local/state");
}

/** For paths that no shell has expanded: quoted ones, and those in the config file. */
export function expandPath(path: string, base: string, env: Environment): string {
  return /^~(\/|$)/.test(path) ? join(homeDirectory(env), path.slice(1)) : resolve(base, path);
}

function ours(env: Environment, base: string | undefined, standard: string): string {
  return join(base && isAbsolute(base) ? base : join(homeDirectory(env), standard), "cc-shell");
}
