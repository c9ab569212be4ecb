// claude's own configuration, which we only read.
import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import * as z from "zod/mini";
import { maybe } from "../claude/events.ts";
import { type ClaudeSettings, claudeSettings, mergeSettings } from "../claude/settings.ts";
import { claudeHome } from "../claude/transcript.ts";
import type { Environment } from "../protocol/environment.ts";
import { cachedByFile, namesIn, stampOf } from "../system/files.ts";
import { parseJson } from "../system/lines.ts";
import { homeDirectory } from "./paths.ts";

const LARGEST_FILE = 64 * 1024 * 1024;
export const MANAGED = process.platform === "darwin" ? "/Library/Application Support/ClaudeCode" : "/etc/claude-code";

/** Empty for anything but a plain file: in a clone, a link to a device or a FIFO must not hang us. */
export function readSmallFile(path: string): string {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats?.isFile() && stats.size <= LARGEST_FILE ? new TextDecoder().decode(readFileSync(path)) : "";
  } catch {
    return "";
  }
}

export const settingsIn = cachedByFile((path) => parseSettings(readSmallFile(path)));

export function parseSettings(json: string): ClaudeSettings {
  return (json && claudeSettings.safeParse(parseJson(json)).data) || {};
}

export function userSettings(env: Environment): ClaudeSettings {
  return settingsIn(join(claudeHome(env), "settings.json"));
}

/** An organization's, which beat all others. */
export function managedSettings(env: Environment, directory = MANAGED): ClaudeSettings {
  const dropIns = namesIn(join(directory, "managed-settings.d")).filter((name) => /^[^.].*\.json$/.test(name));
  const files = ["managed-settings.json", ...dropIns.sort().map((name) => `managed-settings.d/${name}`)];
  return mergeSettings(
    ...files.map((name) => settingsIn(join(directory, name))),
    settingsIn(join(claudeHome(env), "remote-settings.json")),
  );
}

const serversFile = z.object({ mcpServers: z.record(z.string(), z.unknown()) });
const serversIn = cachedByFile((path) => {
  const text = readSmallFile(path);
  return text ? Object.keys(serversFile.safeParse(parseJson(text)).data?.mcpServers ?? {}) : [];
});

export function serversDeclaredIn(directory: string): string[] {
  return serversIn(join(directory, ".mcp.json"));
}

const stateFile = z.object({
  projects: maybe(z.record(z.string(), z.unknown())),
  mcpServers: z.optional(z.unknown()),
  oauthAccount: maybe(z.object({ accountUuid: z.optional(z.unknown()), organizationUuid: z.optional(z.unknown()) })),
  primaryApiKey: z.optional(z.unknown()),
});
const projectState = z.pick(claudeSettings, {
  enableAllProjectMcpServers: true,
  enabledMcpjsonServers: true,
  disabledMcpjsonServers: true,
});
const trustedProject = z.object({
  ...projectState.shape,
  hasTrustDialogAccepted: z.optional(z.unknown()),
  mcpServers: maybe(z.record(z.string(), z.unknown())),
  disabledMcpServers: maybe(z.array(z.string())),
  enabledMcpServers: maybe(z.array(z.string())),
});
const stateIn = cachedByFile((path) => {
  const { projects = {}, ...forAll } = stateFile.safeParse(parseJson(readSmallFile(path))).data ?? {};
  const states = Object.entries(projects).map(
    ([directory, state]) => [directory, trustedProject.safeParse(state).data] as const,
  );
  return { projects: new Map(states), forAll };
});

function claudesState(env: Environment): ReturnType<typeof stateIn> {
  return stateIn(join(env.variables.CLAUDE_CONFIG_DIR || homeDirectory(env), ".claude.json"));
}

/** What the user answered in claude's dialogs, by directory. */
export function claudesProjects(env: Environment): Map<string, z.infer<typeof trustedProject> | undefined> {
  return claudesState(env).projects;
}

/** The MCP servers that the user has added for this directory alone, or switched on or off there. */
export function ownServersOf(directory: string, env: Environment): unknown[] {
  const {
    mcpServers = {},
    disabledMcpServers = [],
    enabledMcpServers = [],
  } = claudesProjects(env).get(directory) ?? {};
  return [...Object.entries(mcpServers), ...disabledMcpServers, ...enabledMcpServers.map((name) => ({ name }))];
}

/** Changes with the login, the user's MCP servers and the plugins. claude rewrites its state file at every start. */
export function installationOf(env: Environment): unknown {
  const files = [".credentials.json", "plugins/installed_plugins.json"];
  return [claudesState(env).forAll, files.map((name) => stampOf(join(claudeHome(env), name)))];
}
