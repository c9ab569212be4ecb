import { type ClaudeSettings, mergeSettings } from "../claude/settings.ts";
import type { Environment } from "../protocol/environment.ts";
import { claudesProjects, serversDeclaredIn } from "./claude-files.ts";
import { lineage, projectDirectories } from "./repository.ts";
import { approvedServers, trustIn } from "./trust.ts";

export interface ProjectServer {
  name: string;
  /** Where its .mcp.json is. */
  directory: string;
  approval: "given" | "pending" | "untrusted";
}

/** The servers that `claude -p` would start in a trusted `cwd`, approved or not. It takes them from every folder above. */
export function projectServers(cwd: string, env: Environment, settings: ClaudeSettings): ProjectServer[] {
  const declared = lineage(cwd).flatMap((directory) =>
    serversDeclaredIn(directory).map((name) => ({ name, directory })),
  );
  if (declared.length === 0) return [];
  const project = projectDirectories(cwd);
  const inClaude = mergeSettings(...project.map((directory) => claudesProjects(env).get(directory)), settings);
  const approvalOf = (name: string, directory: string): ProjectServer["approval"] => {
    if (trustIn(directory, env) === false) return "untrusted";
    if (inClaude.enableAllProjectMcpServers || inClaude.enabledMcpjsonServers?.includes(name)) return "given";
    const ours = approvedServers(project.includes(directory) ? cwd : directory, env);
    return ours.includes(name) ? "given" : "pending";
  };
  return declared
    .filter(({ name }, index) => declared.findIndex((nearer) => nearer.name === name) === index)
    .filter(({ name }) => !inClaude.disabledMcpjsonServers?.includes(name))
    .map(({ name, directory }) => ({ name, directory, approval: approvalOf(name, directory) }));
}
