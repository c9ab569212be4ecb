import type { Hold } from "../claude/engines/engine.ts";
import { streamEngine } from "../claude/engines/stream.ts";
import { argumentsFor, findClaude, type Launch, programStamp, type Resume } from "../claude/launch.ts";
import { Session, type SessionObserver } from "../claude/session.ts";
import { variablesFor } from "../claude/variables.ts";
import { mayGoByDirectory } from "../claude/wrapper.ts";
import { type Choices, withChoices } from "./chosen-settings.ts";
import type { Place } from "./places.ts";

/** The claude that a question needs, or would need. */
export interface Need {
  launch: Launch;
  resume?: Resume;
  /** What the conversation has set for itself. A running claude has it already, so it is no reason to restart. */
  chosen?: Choices;
}

/** A claude that has done most of its start, and has run no hook and no MCP server. */
export class Standby {
  readonly session: Session;
  place: Place | undefined;
  private readonly launch: Launch;
  private readonly hold: Hold;
  private readonly key: string;
  private readonly effort: string | undefined;

  constructor(need: Need) {
    const hold = (this.hold = holdFor(need));
    this.effort = need.launch.effort;
    const launch = (this.launch = this.withChoices(need));
    this.key = keyOf(need);
    // A spare waits where there is no project to read.
    const waiting = hold === "claim" ? { ...launch, bin: findClaude(launch), cwd: "/" } : launch;
    this.session = new Session((setup) => streamEngine({ ...setup, hold }), waiting, need.resume);
  }

  suits(need: Need): boolean {
    return this.session.alive && keyOf(need) === this.key && this.variablesFor(need) !== undefined;
  }

  /** What it is once it has been released for this need. The grant and the effort are changed in place. */
  startingPoint({ launch }: Need): Launch {
    return { ...launch, granted: undefined, effort: this.effort };
  }

  /** For a need that it suits. */
  release(need: Need, observer: SessionObserver | undefined): Session {
    this.session.release({ launch: this.withChoices(need), variables: this.variablesFor(need) ?? {} }, observer);
    return this.session;
  }

  private withChoices(need: Need): Launch {
    return withChoices(this.startingPoint(need), need.chosen);
  }

  private variablesFor(need: Need): Record<string, string> | undefined {
    const variables = variablesFor(this.launch, this.withChoices(need), { nothingRan: true, hasServers: true });
    // The other kind takes no request before it runs its hooks.
    return this.hold === "claim" || Object.keys(variables ?? {}).length === 0 ? variables : undefined;
  }
}

export function holdFor({ launch, resume }: Need): Hold {
  return !resume && launch.claimable?.() && !mayGoByDirectory(findClaude(launch)) ? "claim" : "initialize";
}

/** All that is settled at the start, but for the environment. */
function keyOf(need: Need): string {
  const launch = withChoices({ ...need.launch, granted: undefined, effort: undefined }, need.chosen);
  const directory = holdFor(need) === "claim" ? undefined : [launch.cwd, launch.inode];
  const program = [launch.engine, programStamp(launch), argumentsFor(launch, need.resume)];
  return JSON.stringify([program, directory, launch.env.umask, launch.env.limits, launch.configuration?.()]);
}
