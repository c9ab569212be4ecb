import { execFile } from "node:child_process";
import type { Environment } from "../protocol/environment.ts";
import { Failure } from "../system/failure.ts";
import { findProgram } from "../system/find-program.ts";

/** claude waits for a snapshot in a hook, which it gives up on after a minute. */
const GIT_MS = 20_000;

export interface GitRun {
  cwd: string;
  env: Environment;
  input?: string | Buffer;
  /** These take the place of the user's own GIT_ variables, which could point git at another index or repository. */
  variables?: Record<string, string>;
  limitMs?: number;
}

/** Resolves to what git printed. It never asks a file monitor, and never fetches: a repository names both programs. */
export function runGit(args: string[], { cwd, env, input, variables, limitMs = GIT_MS }: GitRun): Promise<Buffer> {
  const git = findProgram("git", env.variables.PATH);
  if (!git) return Promise.reject(new Failure("git was not found on PATH"));
  const users = Object.entries(env.variables).filter(([name]) => !name.startsWith("GIT_") || name === "GIT_EXEC_PATH");
  const options = {
    cwd,
    env: { ...Object.fromEntries(users), ...variables, GIT_NO_LAZY_FETCH: "1", GIT_ALLOW_PROTOCOL: "", LC_ALL: "C" },
    encoding: "buffer",
    maxBuffer: Infinity,
    timeout: limitMs,
    killSignal: "SIGKILL",
  } as const;
  return new Promise((resolve, reject) => {
    const child = execFile(git, ["-c", "core.fsmonitor=", ...args], options, (error, stdout, stderr) => {
      if (!error) return resolve(stdout);
      const said = stderr.toString().trim().split("\n").at(-1) || error.message;
      reject(new Failure(error.killed ? `git took more than ${limitMs / 1000} s` : `git said: ${said}`));
    });
    // git's status tells of a failure that closed its stdin.
    child.stdin?.on("error", () => {}).end(input);
  });
}

/** The fields of what git prints with -z. */
export function fieldsOf(output: Buffer): string[] {
  return output.toString().split("\0").slice(0, -1);
}

export function asFields(fields: string[]): string {
  return fields.map((field) => `${field}\0`).join("");
}
