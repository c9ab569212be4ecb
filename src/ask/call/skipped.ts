import { join, relative } from "node:path";
import { damagedSettings } from "../../settings/damage.ts";
import { expandPath, stateDirectory } from "../../settings/paths.ts";
import { projectConfiguration } from "../../settings/project.ts";
import { usageError } from "../../system/failure.ts";
import type { ShellSession } from "../session/shell-session.ts";
import type { Call } from "./call.ts";
import type { Route } from "./route.ts";

const examined = new WeakMap<ShellSession, string>();

/** Says once what claude goes without, mostly for want of trust or approval, and how to get it. Throws if that is a restriction. */
export function tellWhatIsSkipped(
  { session, request, screen }: Call,
  { launch, trusted, servers, conversation, unlistedModel }: Route,
): void {
  const { cwd, env } = launch;
  if (unlistedModel)
    screen.notice(`${unlistedModel} is not among claude's availableModels, so ${launch.model} answers`);
  if (launch.leanPrompt) return;
  const damaged = damagedSettings(cwd, env);
  const restricting = damaged.find(({ restricts }) => restricts);
  if (restricting)
    throw usageError(
      `${restricting.description}. claude would pass over what it forbids, so nothing was sent. Correct it, or ask about it with --lean -f`,
    );
  if (screen.quiet) return;
  const tell = (topic: string, message: string): void => session.tellOnce(topic, () => screen.notice(message));
  const trust = `\`${request.name} /trust\``;

  for (const { description } of damaged) tell(description, `${description}, so claude passes over it`);
  if (conversation?.store.directory.startsWith(`${session.setup.directory}/`))
    tell("unsaved", `cannot write to ${stateDirectory(env)}, so this conversation will end with the shell`);
  const { home, elsewhere = {} } = session.state;
  if (conversation && !conversation.name && !conversation.store.record.id && Object.keys(elsewhere).length > 0)
    tell(`home ${home}`, `claude's config directory is now ${home}, which has a conversation of its own`);

  for (const { name, directory, approval } of servers) {
    const server = `the MCP server ${name} of ${relative(cwd, join(directory, ".mcp.json"))}`;
    const topic = `server ${approval} ${directory} ${name}`;
    if (approval === "pending")
      tell(topic, `${server} is pending approval, so it is not started. ${trust} in that folder approves it`);
  }

  if (trusted || examined.get(session) === cwd) return;
  examined.set(session, cwd);
  const skipped = projectConfiguration(cwd, env);
  if (skipped.length === 0) return;
  // By the files themselves, so that each folder of one project does not say it again.
  tell(
    `untrusted ${expandPath(skipped[0] ?? "", cwd, env)}`,
    `this directory is not trusted, so claude skips ${skipped.join(", ")}. ${trust} loads them`,
  );
}
