import { join } from "node:path";
import { exclusionsFor } from "../../claude/folder-guard.ts";
import { type Launch, modelOf } from "../../claude/launch.ts";
import { type ClaudeSettings, commandsIn, mergeSettings, restrictingRulesIn } from "../../claude/settings.ts";
import type { Environment } from "../../protocol/environment.ts";
import {
  installationOf,
  managedSettings,
  ownServersOf,
  parseSettings,
  settingsIn,
  userSettings,
} from "../../settings/claude-files.ts";
import { guardedCommands, guardedPaths } from "../../settings/credentials.ts";
import { type Settings, STANDARD_TOOLS } from "../../settings/definitions.ts";
import { instructionsStamp, memoryStamp } from "../../settings/instructions.ts";
import { chooseModel } from "../../settings/model.ts";
import { expandPath } from "../../settings/paths.ts";
import {
  instructionsIn,
  loginIn,
  projectAround,
  projectSettings,
  restrictionsAbove,
  restrictionsIn,
  untrustedOnTheWay,
} from "../../settings/project.ts";
import { lineage, projectDirectories } from "../../settings/repository.ts";
import { type ProjectServer, projectServers } from "../../settings/servers.ts";
import { isTrusted, trustIn } from "../../settings/trust.ts";
import { stampOf } from "../../system/files.ts";
import type { Options } from "../options/parse.ts";

/** What follows for a claude from the user's choices, here and in claude, and from trust. */
export interface Surroundings {
  launch: Omit<Launch, "engine" | "bin" | "cwd" | "inode" | "env" | "side">;
  trusted: boolean;
  servers: ProjectServer[];
  /** claude's own settings, from all the files that count here. */
  claudesSettings: ClaudeSettings;
  /** The one that the user chose in claude's settings, variables or arguments. */
  claudesEffort: string | undefined;
  /** The model that was asked for, if claude's availableModels lacks it. */
  unlistedModel: string | undefined;
}

export function surroundingsOf(settings: Settings, options: Options, cwd: string, env: Environment): Surroundings {
  const lean = Boolean(options.lean || options.command);
  const trustsAll = settings.trust === "all";
  const trusted = trustsAll || isTrusted(cwd, env);
  const user = userSettings(env);
  const project = projectSettings(cwd, env);
  const managed = managedSettings(env);
  const extraSettings = settingsAmong(settings.claude_args, cwd, env);
  const inEffect = mergeSettings(user, trusted ? project : {}, extraSettings, managed);
  // A lean question gets the project's variables by its environment, where the user's own settings would beat them.
  const loadsProject = trusted && (!lean || Object.keys(project.env ?? {}).some((name) => user.env?.[name]));
  const servers = trusted && !trustsAll && !lean ? projectServers(cwd, env, inEffect) : [];
  const untrustedAbove =
    loadsProject && !trustsAll ? lineage(cwd).filter((above) => trustIn(above, env) === false) : [];

  const granted = options.allow?.join(",") ?? "";
  const allowedTools = settings.allowed_tools ?? STANDARD_TOOLS;
  const chosen = settings.allowed_tools ?? "";
  const guarded = lean || /\bBash(?!\()/.test(chosen) ? [] : guardedPaths(`${chosen},${granted}`, cwd, env);
  const commands = guardedCommands(guarded, cwd, `${allowedTools},${granted}`);

  const ours = options.model ?? (settings.model || valueAmong(settings.claude_args, "--model"));
  const models = chooseModel(ours, inEffect, env);
  const claudesEffort = effortIn(modelOf(models), inEffect, settings.claude_args, env);
  const hasArguments = settings.claude_args.length > 0;
  const login = trusted && !loadsProject ? loginIn(project) : {};
  const loaded = loadsProject ? inEffect : mergeSettings(user, login, extraSettings, managed);
  const ownServers = (): unknown[] => (lean ? [] : projectDirectories(cwd).flatMap((one) => ownServersOf(one, env)));
  const launch: Surroundings["launch"] = {
    ...models,
    // For a command, the user is waiting at the command line.
    effort: options.effort ?? settings.effort ?? (options.command && !claudesEffort ? "low" : undefined),
    maxCost: options["max-cost"] ?? settings.max_cost,
    claudesMode: modeAmong(settings.claude_args) ?? loaded.permissions?.defaultMode,
    allowedTools,
    hasDefaultTools: settings.allowed_tools === undefined,
    project: () => projectAround(cwd, env),
    granted: granted || undefined,
    guardedPaths: guarded,
    guardedCommands: commands,
    loadsProject,
    settings: mergeSettings(
      loadsProject ? {} : restrictionsIn(project, cwd),
      restrictionsAbove(cwd, env),
      login,
      { permissions: { ask: commands.map((command) => `Bash(${command}:*)`) } },
      { disabledMcpjsonServers: servers.filter(isWithheld).map(({ name }) => name) },
      { claudeMdExcludes: untrustedAbove.flatMap((above) => exclusionsFor(instructionsIn(above, env))) },
    ),
    // Any other claude of the user's could otherwise start a turn in this one, where nobody sees it.
    idleSettings: inEffect.crossSessionInbound ? undefined : { crossSessionInbound: "refuse" },
    extraArgs: settings.claude_args,
    extraSettings,
    skippedAt: lean ? undefined : (path: string) => (trustsAll ? [] : untrustedOnTheWay(cwd, path, env)),
    runsCommands: commandsIn(loaded, hasArguments),
    overriddenVariables: Object.keys(loaded.env ?? {}),
    claimable: () => !loadsProject && !hasArguments && ownServers().length === 0,
    configuration: () => {
      const serverFiles = loadsProject ? lineage(cwd).map((above) => stampOf(join(above, ".mcp.json"))) : [];
      const instructions = instructionsStamp(loadsProject ? cwd : undefined, env);
      const namedFiles = filesAmong(settings.claude_args, cwd, env).map(stampOf);
      return JSON.stringify([loaded, installationOf(env), ownServers(), serverFiles, instructions, namedFiles]);
    },
    memory: lean ? undefined : () => memoryStamp(cwd, env),
    restrictionsOf:
      !lean && restrictingRulesIn(loaded).length > 0 ? (file) => restrictingRulesIn(settingsIn(file)) : undefined,
  };
  const unlistedModel = models.model === ours ? undefined : ours;
  return { launch, trusted, servers, claudesSettings: inEffect, claudesEffort, unlistedModel };
}

function effortIn(model: string, settings: ClaudeSettings, args: string[], env: Environment): string | undefined {
  const { effortLevel, modelSettings = {}, env: theirs } = settings;
  const forModel = Object.entries(modelSettings).find(([name]) => name.includes(model) || model.includes(name));
  const variable = theirs?.CLAUDE_CODE_EFFORT_LEVEL || env.variables.CLAUDE_CODE_EFFORT_LEVEL;
  return [variable, valueAmong(args, "--effort"), forModel?.[1].effortLevel, effortLevel].find(Boolean);
}

function modeAmong(args: string[]): string | undefined {
  return args.includes("--dangerously-skip-permissions") ? "bypassPermissions" : valueAmong(args, "--permission-mode");
}

function isWithheld({ approval }: ProjectServer): boolean {
  return approval === "pending" || approval === "untrusted";
}

function settingsAmong(args: string[], cwd: string, env: Environment): ClaudeSettings | undefined {
  const given = valueAmong(args, "--settings");
  if (!given) return undefined;
  return /^\s*\{/.test(given) ? parseSettings(given) : settingsIn(expandPath(given, cwd, env));
}

/** The files that claude reads as it starts because an argument names them. It may write to any other. */
function filesAmong(args: string[], cwd: string, env: Environment): string[] {
  let reads = false;
  return args.flatMap((arg) => {
    if (arg.startsWith("-")) reads = /^--(mcp-config|(append-)?system-prompt-file)(=|$)/.test(arg);
    return reads ? expandPath(arg.replace(/^--[\w-]+=/, ""), cwd, env) : [];
  });
}

function valueAmong(args: string[], option: string): string | undefined {
  const index = args.findLastIndex((arg) => arg === option || arg.startsWith(`${option}=`));
  return index < 0 ? undefined : args[index]?.slice(option.length + 1) || args[index + 1];
}
