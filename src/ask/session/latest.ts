import type { Digest } from "../../claude/digest.ts";
import { claudeHome } from "../../claude/transcript.ts";
import { latestIn, type Listed } from "../../conversation/listing.ts";
import type { Environment } from "../../protocol/environment.ts";
import { repositoryAround } from "../../settings/project.ts";
import { isWithin } from "../../system/files.ts";
import type { ShellSession } from "./shell-session.ts";

/** The conversation that -c means: the latest of this directory, or else of its repository. */
export async function latestFor(
  session: ShellSession,
  cwd: string,
  env: Environment,
): Promise<[Listed, Digest] | undefined> {
  const catalog = session.catalog(env);
  const home = claudeHome(env);
  const root = repositoryAround(cwd, env);
  if (!root) return latestIn(catalog, { home, cwd });
  const includes = (directory: string): boolean =>
    isWithin(directory, root) && repositoryAround(directory, env) === root;
  const latest = async (except?: string): Promise<[Listed, Digest] | undefined> =>
    (await latestIn(catalog, { home, cwd, except })) ?? latestIn(catalog, { home, cwd: root, includes, except });
  // The conversation that has followed the user here is the latest by now, but they were promised this project's.
  const stray = session.recent.strayedInto === root ? session.state.conversation?.directory : undefined;
  return (await latest(stray)) ?? (stray ? latest() : undefined);
}
