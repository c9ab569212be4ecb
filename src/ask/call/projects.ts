// A conversation follows the user into another repository, which may not be what they want.
import { withTilde } from "../../render/prose.ts";
import { homeDirectory } from "../../settings/paths.ts";
import { repositoryAround } from "../../settings/project.ts";
import { projectDirectories } from "../../settings/repository.ts";
import type { Call } from "./call.ts";
import type { Route } from "./route.ts";

/** Says so at the first question there. A chat that was chosen by its name, or by -c, is where the user wants it. */
export function tellOfOtherProject({ session, options, screen }: Call, { conversation, launch }: Route): void {
  const { cwd, env } = launch;
  const began = conversation?.store.beganIn;
  const last = conversation?.store.record.cwd ?? cwd;
  if (!began || last === cwd || options.chat !== undefined || options.continue) return;
  // A worktree belongs to the project of its repository.
  const projectOf = (path: string): string | undefined =>
    repositoryAround(path, env) && projectDirectories(path).at(-1);
  const project = projectOf(cwd);
  if (!project || project === projectOf(last) || project === projectOf(began)) return;
  session.recent.strayedInto = repositoryAround(cwd, env);
  const origin = withTilde(repositoryAround(began, env) ?? began, homeDirectory(env));
  screen.notice(`this conversation began in ${origin}; /new starts afresh, and -c finds this project's`);
}
