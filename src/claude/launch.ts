import type { Environment } from "../protocol/environment.ts";
import { Failure, STATUS } from "../system/failure.ts";
import { stampOf } from "../system/files.ts";
import { findProgram } from "../system/find-program.ts";
import { packagePath } from "../system/package-root.ts";
import { claudeOffPath } from "./locate.ts";
import type { OwnTool } from "./own-server.ts";
import { type Exposure, readingRulesFor, withLocalReading } from "./reading.ts";
import { serverRulesIn, withoutServerRules } from "./rules.ts";
import { asPattern, type ClaudeSettings, type CommandTime, mergeSettings } from "./settings.ts";

export const ENGINES = ["warm", "cold", "sdk"] as const;
export type EngineName = (typeof ENGINES)[number];

export type Mode = "default" | "plan" | "acceptEdits" | "auto";

/** For a user who has chosen none, here or in claude. */
export const STANDARD_MODEL = "sonnet";

/** A schedule needs no approval, outlives /clear, and would make API calls that nobody sees. */
const SCHEDULING_TOOLS = ["CronCreate", "ScheduleWakeup"];

/** Everything that a claude process is given at its start. */
export interface Launch {
  engine: EngineName;
  bin: string;
  cwd: string;
  /** Tells a directory from one that was made again under the same name. */
  inode: number;
  env: Environment;
  /** Without it, claude decides. */
  model?: string;
  /** The one that the user chose in claude's settings or variables. */
  claudesModel?: string;
  effort?: string;
  /** In dollars, for this question. */
  maxCost?: number;
  /** The permission mode for this question. Without it, that of `claudesMode`. */
  mode?: Mode;
  claudesMode?: string;
  allowedTools: string;
  /** The user has chosen no list. `exposure` then decides how far the reading tools reach. */
  hasDefaultTools?: boolean;
  exposure?: Exposure;
  /** The repository around the directory, or else the directory. The home directory and those above it are none. */
  project?: () => string | undefined;
  /** More tools, for this question only. */
  granted?: string;
  /** The folders with text that was too large for the context. */
  inputFolders?: string[];
  /** The wider rules that the user has approved in this conversation. */
  approvedRules?: string[];
  /** Files and folders with keys, which claude may not read. */
  guardedPaths?: string[];
  /** The commands that could print one of those, and so need approval. */
  guardedCommands?: string[];
  loadsProject: boolean;
  /** These beat claude's own files. */
  settings?: ClaudeSettings;
  /** Applied once claude is idle, so that they cost a question nothing. */
  idleSettings?: ClaudeSettings;
  extraArgs: string[];
  /** What a --settings among `extraArgs` holds. claude reads only the last, so ours must repeat it. */
  extraSettings?: ClaudeSettings;
  /** The configuration that claude would load on touching this path, and must not. */
  skippedAt?: (path: string) => Skipped[];
  appendedPrompt?: string;
  /** Replaces claude's system prompt, and takes its tools away. */
  leanPrompt?: string;
  schema?: string;
  /** Those that the helper serves. Each question decides whether they answer. */
  ownTools?: OwnTool[];
  /** It has the terminal, so the user sees all that it does. */
  fullScreen?: boolean;
  /** A side question's process keeps no transcript. */
  side: boolean;
  /** Its first turn is held until the MCP servers have connected, as that of `claude -p` is. */
  waitsForServers?: boolean;
  /** A resumed conversation otherwise keeps its first system prompt. */
  renewPrompt?: boolean;
  /** When claude runs commands of the user's, such as hooks, which see its directory and environment. */
  runsCommands?: CommandTime;
  /** The variables that claude's settings give, whatever the environment says. */
  overriddenVariables?: string[];
  /** For a side question: the repository's HEAD, of which a running claude learns only a second late. */
  branch?: string;
  /** Whether claude's configuration is the same in any directory, so that it can start before it is told which. */
  claimable?: () => boolean;
  /** Changes with the settings, the instructions and the login, which claude reads as it starts. */
  configuration?: () => string;
  /** Changes with what claude remembers of this project, which it reads once it knows its directory. */
  memory?: () => string;
  /** claude passes over a settings file that it finds fault with, and these are the rules that would be lost so. */
  restrictionsOf?: (file: string) => string[];
}

/** What a folder that is not trusted has for claude. */
export interface Skipped {
  directory: string;
  instructions: string[];
  skills: string[];
}

export interface Resume {
  transcript: string;
  /** The last message to keep. */
  at?: string;
}

export function modelOf({ model, claudesModel }: Pick<Launch, "model" | "claudesModel">): string {
  return model ?? claudesModel ?? STANDARD_MODEL;
}

/** The arguments that every engine passes. Values are joined with "=", so that none can be taken for a flag. */
export function argumentsFor(launch: Launch, resume?: Resume): string[] {
  const lean = launch.leanPrompt !== undefined;
  // A resumed conversation would keep the model of its last turn, which may have been a -m.
  const model = resume ? modelOf(launch) : launch.model;
  const keys = launch.guardedPaths?.map((path) => `Read(/${asPattern(path)})`);
  const denied = [...(launch.fullScreen ? [] : SCHEDULING_TOOLS), ...(keys ?? [])];
  const standing = (launch.hasDefaultTools ? withLocalReading : withoutServerRules)(launch.allowedTools);
  const allowed = [standing, launch.granted, ...(launch.approvedRules ?? []), ...inputRulesOf(launch)]
    .filter(Boolean)
    .join(",");
  // Variables may hold keys, so they go by the environment.
  const settings = JSON.stringify({ ...mergeSettings(launch.extraSettings, launch.settings), env: undefined });
  return [
    ...(lean ? withoutMcpConfig(launch.extraArgs) : launch.extraArgs),
    ...(model ? [`--model=${model}`] : []),
    ...(launch.effort ? [`--effort=${launch.effort}`] : []),
    ...(hasSettings(launch) ? [`--settings=${settings}`] : []),
    ...(denied.length > 0 ? [`--disallowedTools=${denied.join(",")}`] : []),
    ...(allowed && !lean ? [`--allowedTools=${allowed}`] : []),
    // -p skips claude's trust dialog, so it would run a cloned repository's hooks and MCP servers.
    ...(launch.loadsProject ? [] : ["--setting-sources", "user"]),
    ...(lean ? ["--tools", "", "--strict-mcp-config", `--system-prompt=${launch.leanPrompt}`] : []),
    ...(launch.schema ? [`--json-schema=${launch.schema}`] : []),
    ...(launch.side ? ["--no-session-persistence"] : []),
    ...(resume ? ["--resume", resume.transcript] : []),
    ...(resume?.at ? ["--resume-session-at", resume.at] : []),
  ];
}

/** With a rule, unlike with our hook, claude also runs commands such as grep and cut on the files without asking. */
export function inputRulesOf({ inputFolders = [] }: Launch): string[] {
  return inputFolders.map((folder) => `Read(/${asPattern(folder)}/**)`);
}

/** For a claude that takes no control request, and so has no hook of ours. */
export function argumentsInPlaceOfRequests(launch: Launch): string[] {
  const rules =
    launch.leanPrompt === undefined ? [...readingRulesFor(launch), ...serverRulesIn(launch.allowedTools)] : [];
  return [
    ...(launch.mode ? [`--permission-mode=${launch.mode}`] : []),
    ...(rules.length > 0 ? [`--allowedTools=${rules.join(",")}`] : []),
  ];
}

/** For full-screen claude, on the conversation with this id. */
export function interactiveArguments(launch: Launch, id: string, exists: boolean, promptFile?: string): string[] {
  return [
    ...argumentsFor(exists ? { ...launch, model: modelOf(launch) } : launch),
    ...argumentsInPlaceOfRequests(launch),
    ...[exists ? "--resume" : "--session-id", id],
    ...(promptFile ? [`--append-system-prompt-file=${promptFile}`] : []),
  ];
}

export function environmentFor(launch: Launch): Record<string, string> {
  return {
    // Unlike --model, this yields to any choice of the user's.
    ANTHROPIC_DEFAULT_MODEL: STANDARD_MODEL,
    ...(!launch.fullScreen && !launch.waitsForServers && { CLAUDE_CODE_MCP_STARTUP_WAIT_MS: "0" }),
    ...(usesOurEnvFile(launch) && { CLAUDE_ENV_FILE: packagePath("shell", "before-bash-tool.sh") }),
    ...launch.env.variables,
    ...(hasSettings(launch) && { ...launch.extraSettings?.env, ...launch.settings?.env }),
    // For the schedules that a project has stored.
    ...(!launch.fullScreen && { CLAUDE_CODE_DISABLE_CRON: "1" }),
    PWD: launch.cwd,
    // Otherwise claude writes the transcript on a timer, and a kill would lose turns that were already answered.
    CLAUDE_CODE_EAGER_FLUSH: "1",
  };
}

/** A hook that finds CLAUDE_ENV_FILE set may well write to that file. */
export function usesOurEnvFile({ env, overriddenVariables, runsCommands, fullScreen }: Launch): boolean {
  const taken = "CLAUDE_ENV_FILE" in env.variables || overriddenVariables?.includes("CLAUDE_ENV_FILE");
  return !taken && !runsCommands && !fullScreen;
}

function hasSettings({ settings = {} }: Launch): boolean {
  return Object.keys(settings).length > 0;
}

/** Searches the asker's PATH, which need not be the helper's, and then the usual places. */
export function findClaude({ bin, cwd, env }: Pick<Launch, "bin" | "cwd" | "env">): string {
  const found = findProgram(bin, env.variables.PATH, cwd) ?? (bin === "claude" && claudeOffPath(env.variables));
  if (found) return found;
  throw new Failure(
    `${bin} was not found${bin.includes("/") ? ", or is not a program" : " on PATH"}. ` +
      "Install Claude Code (npm install -g @anthropic-ai/claude-code), or set CLAUDE_BIN to its path",
    STATUS.notFound,
  );
}

/** Changes when claude is updated, or another is first on PATH. */
export function programStamp(launch: Pick<Launch, "bin" | "cwd" | "env">): string {
  const path = findClaude(launch);
  return `${path} ${stampOf(path)}`;
}

function withoutMcpConfig(args: string[]): string[] {
  let dropping = false;
  return args.filter((arg) => {
    if (arg.startsWith("-")) dropping = /^--mcp-config(=|$)/.test(arg);
    return !dropping;
  });
}
