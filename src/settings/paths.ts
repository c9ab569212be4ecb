import { existsSync, realpathSync } from "node:fs";
import { homedir } from "node:os";
import { basename, isAbsolute, join, resolve } from "node:path";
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

/** Where all of the user's shells count the claudes that they have started ahead. */
export function placesDirectory(env: Environment): string {
  return join(stateDirectory(env), "ahead");
}

/** Where a shell's state outlasts its runtime directory. */
export function lastingDirectoryFor(runtimeDirectory: string, env: Environment): string {
  return join(stateDirectory(env), "shells", basename(runtimeDirectory));
}

/** For paths that no shell has expanded: quoted ones, and those in the config file. It names what `cat` would read. */
export function expandPath(path: string, base: string, env: Environment): string {
  const typed = /^~(\/|$)/.test(path) ? homeDirectory(env) + path.slice(1) : path;
  const whole = isAbsolute(typed) ? typed : `${base}/${typed}`;
  const [, climb, rest = ""] = /^(.*\/\.\.)(\/.*|)$/s.exec(whole) ?? [];
  if (!climb) return resolve(whole);
  // After a symlink, .. is the parent of its target. `resolve`, and realpath unless native, only drop the name before.
  return existsSync(climb) ? join(realpathSync.native(climb), rest) : whole;
}

/** Why a path was not found, if its bytes were replaced on the way from the shell or from a directory's listing. */
export function whyMisnamed(path: string): string | undefined {
  return path.includes("\ufffd") ? "its path is not valid UTF-8; rename it" : undefined;
}

function ours(env: Environment, base: string | undefined, standard: string): string {
  return join(base && isAbsolute(base) ? base : join(homeDirectory(env), standard), "cc-shell");
}
