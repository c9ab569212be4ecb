// claude looks at git only as a conversation begins, and keeps what it saw wherever the user goes.
import type { Note } from "../../conversation/notes.ts";
import type { Environment } from "../../protocol/environment.ts";
import { clip } from "../../render/ansi.ts";
import { repositoryAround } from "../../settings/project.ts";
import { headOf } from "../../settings/repository.ts";
import { runGit } from "../../snapshots/git.ts";
import type { Route } from "../call/route.ts";
import { TEXTS } from "./texts.ts";

const COMMITS = 5;
/** The whole briefing stays under 1.5 KB, and the other notes need most of that. */
const NOTE_BYTES = 500;
const LONGEST_ROOT = 100;
const LONGEST_LINE = 60;
const GIT_MS = 500;
const OUTSIDE = "none";

export function repositoryNote({ conversation, launch: { cwd, env }, claudesSettings }: Route): Note | undefined {
  const began = conversation?.store.beganIn;
  if (!began || (began === cwd && !conversation.store.record.briefed?.repository)) return undefined;
  // Then the user's own claude says nothing of git either.
  const isOff = /^(1|true)$/i.test(env.variables.CLAUDE_CODE_DISABLE_GIT_INSTRUCTIONS ?? "");
  if (isOff || claudesSettings.includeGitInstructions === false) return undefined;
  const root = repositoryAround(cwd, env);
  return {
    topic: "repository",
    state: root ?? OUTSIDE,
    assumed: repositoryAround(began, env) ?? OUTSIDE,
    describe: async () => (root ? describeRepository(root, env) : TEXTS.noRepository),
  };
}

async function describeRepository(root: string, env: Environment): Promise<string> {
  const branch = /^ref: refs\/heads\/([^.].*)/.exec(headOf(root))?.[1];
  const commits = await lastCommits(root, env);
  const details = [...(branch ? [`Branch: ${branch}`] : []), ...commits.map((commit) => `Commit ${commit}`)];
  const lines = [TEXTS.repository(clip(root, LONGEST_ROOT)), ...details.map((line) => clip(line, LONGEST_LINE))];
  while (lines.length > 1 && Buffer.byteLength(lines.join("\n")) > NOTE_BYTES) lines.pop();
  return lines.join("\n");
}

/**
 * The repository may not be trusted. Its configuration could name a program to check signatures, or one to fetch a
 * missing object with, so both are ruled out. `git status` could run more still, and is slow in a large tree.
 */
async function lastCommits(root: string, env: Environment): Promise<string[]> {
  const args = ["log", `-${COMMITS}`, "--no-show-signature", "--no-color", "--format=%h %s"];
  const log = await runGit(args, { cwd: root, env, variables: env.variables, limitMs: GIT_MS }).catch(() => "");
  return log.toString().split("\n").filter(Boolean);
}
