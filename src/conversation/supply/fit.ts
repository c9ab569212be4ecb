// Whether a claude that exists can serve a question. The rule is that a question gets what a fresh
// `claude -p --resume` would give it, so every part of a launch counts unless it is named here.
import type { Hold } from "../../claude/engines/engine.ts";
import { findClaude, type Launch, programStamp, type Resume } from "../../claude/launch.ts";
import { mayGoByDirectory } from "../../claude/wrapper.ts";
import type { Choices } from "../chosen-settings.ts";
import type { Claude } from "./claude.ts";

/** The claude that a question needs, or would need. */
export interface Need {
  launch: Launch;
  resume?: Resume;
  /** What the conversation has set for itself, such as approved rules. */
  chosen?: Choices;
}

/** A stale claude could answer, but a new one would read other files, or begin in another directory. */
export type Fit = "fits" | "stale" | "unfit";

/** What a claude has taken in so far, as text that can be compared. */
export interface Basis {
  settled: string;
  loaded: string;
  program: string | undefined;
  history: string;
}

/** claude/changes.ts can tell any claude these. */
const CHANGEABLE: (keyof Launch)[] = [
  "env",
  "model",
  "effort",
  "granted",
  "mode",
  "claudesMode",
  "exposure",
  "maxCost",
  "inputFolders",
];
/** A claude that is held has yet to read these, and a spare has yet to learn its directory too. */
const UNREAD: Record<Hold, (keyof Launch)[]> = {
  initialize: ["appendedPrompt", "renewPrompt", "branch"],
  claim: ["appendedPrompt", "renewPrompt", "branch", "cwd", "inode", "bin"],
};

export function fitOf({ session, changes, hold, basis, inUse }: Claude, need: Need): Fit {
  if (!session.alive || (hold === "claim" && holdFor(need) !== "claim")) return "unfit";
  const wanted = basisOf(need, hold);
  // The claude that a conversation is using has heard its turns and its choices as they came.
  const knowsHistory = inUse || wanted.history === basis.history;
  if (!knowsHistory || wanted.settled !== basis.settled || !changes.canReach(need.launch, hold)) return "unfit";
  const isUpdated = wanted.program !== undefined && wanted.program !== basis.program;
  return isUpdated || session.hasMoved || wanted.loaded !== basis.loaded ? "stale" : "fits";
}

export function basisOf({ launch, resume, chosen }: Need, hold: Hold | undefined): Basis {
  const { env, settings, model, side } = launch;
  const open = [...CHANGEABLE, ...(hold ? UNREAD[hold] : [])];
  const settled = {
    ...launch,
    ...Object.fromEntries(open.map((key) => [key, undefined])),
    settings: { ...settings, permissions: undefined },
    inherited: [env.umask, env.limits],
    // A change of model leaves a note in the context, which only a conversation that is under way may get.
    firstModel: hold || side ? model : undefined,
  };
  return {
    settled: JSON.stringify(settled),
    loaded: JSON.stringify([launch.configuration?.(), settings?.permissions, hold ? undefined : launch.memory?.()]),
    program: stampOfProgram(launch),
    history: JSON.stringify([resume, chosen?.settings ?? {}, chosen?.approvedRules ?? [], chosen?.waitsForServers]),
  };
}

/** How early in its start a claude for this need can wait. The earlier, the more needs it fits. */
export function holdFor({ launch, resume }: Need): Hold {
  return !resume && launch.claimable?.() && !mayGoByDirectory(findClaude(launch)) ? "claim" : "initialize";
}

function stampOfProgram(launch: Launch): string | undefined {
  try {
    return programStamp(launch);
  } catch {
    // In the middle of an update there may be no claude to find, and the running one is then the best there is.
    return undefined;
  }
}
