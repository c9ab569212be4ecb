import type { Launch } from "../../claude/launch.ts";
import { namesChanged } from "../../protocol/environment.ts";
import type { Claude } from "./claude.ts";
import { basisOf } from "./fit.ts";

const MOST_NAMES = 5;

/** By the keys of `Basis.settled`, the likeliest cause first, since one change often brings others with it. */
const CAUSES: Partial<Record<keyof Launch | "inherited" | "firstModel", string>> = {
  cwd: "the directory changed",
  inode: "the directory was made anew",
  engine: "the engine changed",
  bin: "another claude program was chosen",
  loadsProject: "the project's trust changed",
  allowedTools: "the allowed tools changed",
  extraArgs: "claude_args changed",
  appendedPrompt: "the system prompt changed",
  renewPrompt: "the system prompt changed",
  leanPrompt: "the system prompt changed",
  schema: "the schema changed",
  branch: "the git branch changed",
  firstModel: "the model changed",
  inherited: "the umask or a ulimit changed",
  settings: "claude's settings changed",
};

/** In words, why `fitOf` does not let a claude that is in use serve this launch. It names no value. */
export function misfitOf({ session, changes, basis }: Claude, launch: Launch): string | undefined {
  const wanted = basisOf({ launch }, undefined);
  const [before = {}, after = {}] = [basis, wanted].map(
    ({ settled }) => JSON.parse(settled) as Record<string, unknown>,
  );
  const differs = (key: string): boolean => JSON.stringify(before[key]) !== JSON.stringify(after[key]);
  const known = Object.entries(CAUSES).find(([key]) => differs(key));
  if (known) return known[1];
  if (changes.variablesFor(launch) === undefined) {
    const names = namesChanged(changes.current.env.variables, launch.env.variables);
    const listed = `${names.slice(0, MOST_NAMES).join(", ")}${names.length > MOST_NAMES ? " and others" : ""}`;
    return `the environment changed (${listed})`;
  }
  if (!changes.canReach(launch, undefined)) return "the tools allowed for one question changed";
  if (wanted.program !== undefined && wanted.program !== basis.program) return "claude was updated";
  if (session.hasMoved) return "claude had moved to another directory";
  if (wanted.loaded !== basis.loaded) return "claude's settings, instructions, memory or login changed";
  const others = Object.keys({ ...before, ...after }).filter(differs);
  return others.length > 0 ? `what it is started with changed (${others.join(", ")})` : undefined;
}
