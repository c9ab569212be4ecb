import { Changes } from "../../claude/changes.ts";
import type { EngineFactory, Hold } from "../../claude/engines/engine.ts";
import { findClaude } from "../../claude/launch.ts";
import { Session } from "../../claude/session.ts";
import { withChoices } from "../chosen-settings.ts";
import { type Basis, basisOf, type Need } from "./fit.ts";

/** A claude process, with what `fitOf` must know of it. */
export class Claude {
  readonly session: Session;
  readonly transcript: string | undefined;
  changes: Changes;
  basis: Basis;
  /** A slot has taken it. */
  inUse = false;
  wasStartedAhead = false;

  /** With a `hold`, it stops part-way through its start, before it has run any hook or MCP server. */
  constructor(
    engine: EngineFactory,
    need: Need,
    public hold?: Hold,
  ) {
    const launch = withChoices(need.launch, need.chosen);
    // A spare waits where there is no project to read.
    const waiting = hold === "claim" ? { ...launch, bin: findClaude(launch), cwd: "/" } : launch;
    this.session = new Session((setup) => engine({ ...setup, hold }), waiting, need.resume);
    this.transcript = need.resume?.transcript;
    this.changes = new Changes(this.session, need.launch);
    this.basis = basisOf(need, hold);
  }

  /** Lets a held claude go on, for a need that it fits. Its grant and its effort are changed in place afterwards. */
  finishStart(need: Need): void {
    if (!this.hold) return;
    const launch = { ...need.launch, granted: undefined, effort: this.session.launch.effort };
    const variables = this.changes.variablesFor(launch, this.hold) ?? {};
    this.session.release({ launch: withChoices(launch, need.chosen), variables });
    this.hold = undefined;
    this.changes = new Changes(this.session, launch);
    this.basis = basisOf(need, undefined);
  }
}
