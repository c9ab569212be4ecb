import { accessSync, constants, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Environment } from "../protocol/environment.ts";
import { Failure, STATUS } from "../system/failure.ts";

export const ENGINES = ["warm", "cold", "sdk"] as const;
export type EngineName = (typeof ENGINES)[number];

/** Everything that a claude process is given at its start. */
export interface Launch {
  engine: EngineName;
  bin: string;
  cwd: string;
  /** Tells a directory from one that was made again under the same name. */
  inode: number;
  env: Environment;
  model: string;
  allowedTools: string;
  trusted: boolean;
  extraArgs: string[];
  appendedPrompt?: string;
  /** Replaces claude's system prompt, and takes its tools away. */
  leanPrompt?: string;
  schema?: string;
  /** A side question's process keeps no transcript. */
  side: boolean;
  /** A resumed conversation otherwise keeps its first system prompt. */
  renewPrompt?: boolean;
}

export interface Resume {
  transcript: string;
  /** The last message to keep. */
  at?: string;
}

/** Equal for launches that one process can serve. The model is left out: it changes in place. */
export function sameProcess(a: Launch, b: Launch): boolean {
  const rest = (launch: Launch): string => JSON.stringify({ ...launch, env: undefined, model: undefined });
  return a.env.fingerprint === b.env.fingerprint && rest(a) === rest(b);
}

/** The arguments that every engine passes. Values are joined with "=", so that none can be taken for a flag. */
export function argumentsFor(launch: Launch, resume?: Resume): string[] {
  const lean = launch.leanPrompt !== undefined;
  return [
    ...(lean ? withoutMcpConfig(launch.extraArgs) : launch.extraArgs),
    `--model=${launch.model}`,
    ...(launch.allowedTools && !lean ? [`--allowedTools=${launch.allowedTools}`] : []),
    // -p skips claude's trust dialog, so it would run a cloned repository's hooks and MCP servers.
    ...(launch.trusted && !lean ? [] : ["--setting-sources", "user"]),
    ...(lean ? ["--tools", "", "--strict-mcp-config", `--system-prompt=${launch.leanPrompt}`] : []),
    ...(launch.schema ? [`--json-schema=${launch.schema}`] : []),
    ...(launch.side ? ["--no-session-persistence"] : []),
    // By path: older releases find an id only from the directory where it began.
    ...(resume ? ["--resume", resume.transcript] : []),
    ...(resume?.at ? ["--resume-session-at", resume.at] : []),
  ];
}

/** For full-screen claude, on the conversation with this id. */
export function interactiveArguments(launch: Launch, id: string, exists: boolean): string[] {
  return [
    ...argumentsFor(launch),
    ...[exists ? "--resume" : "--session-id", id],
    ...(launch.appendedPrompt ? [`--append-system-prompt=${launch.appendedPrompt}`] : []),
  ];
}

export function environmentFor(launch: Launch): Record<string, string> {
  // Older releases write the transcript on a timer, so a kill would lose turns that were already answered.
  return { ...launch.env.variables, PWD: launch.cwd, CLAUDE_CODE_EAGER_FLUSH: "1" };
}

/** Searches the asker's PATH, which need not be the helper's. */
export function findClaude({ bin, cwd, env }: Pick<Launch, "bin" | "cwd" | "env">): string {
  const directories = bin.includes("/") ? [""] : (env.variables.PATH ?? "").split(":");
  const found = directories.map((directory) => resolve(cwd, directory, bin)).find(isProgram);
  if (found) return found;
  throw new Failure(
    `${bin} was not found${bin.includes("/") ? ", or is not a program" : " on PATH"}. ` +
      "Install Claude Code (npm install -g @anthropic-ai/claude-code), or set CLAUDE_BIN to its path",
    STATUS.notFound,
  );
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

function withoutMcpConfig(args: string[]): string[] {
  let dropping = false;
  return args.filter((arg) => {
    if (arg.startsWith("-")) dropping = /^--mcp-config(=|$)/.test(arg);
    return !dropping;
  });
}
