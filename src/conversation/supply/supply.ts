import { basename } from "node:path";
import { engineFor, takesOneQuestion } from "../../claude/engines/choose.ts";
import { programStamp } from "../../claude/launch.ts";
import { refreshLockOf } from "../../claude/login-refresh.ts";
import { log } from "../../system/log.ts";
import type { ProcessId } from "../../system/processes.ts";
import { TIMERS } from "../../system/timers.ts";
import { NEVER, sleep, timerFor } from "../../system/waiting.ts";
import { Claude } from "./claude.ts";
import { fitOf, holdFor, type Need } from "./fit.ts";
import { type Place, PLACES, type PlaceRequest, takePlace } from "./places.ts";

/** A need that a question may soon have. */
export interface Forecast extends Need, PlaceRequest {
  /** claude may finish its start, and so run hooks and MCP servers. Otherwise it is held before those. */
  whole: boolean;
  idleMs: number;
}

interface Standby {
  place?: Place;
  idleTimer?: NodeJS.Timeout;
}

/** Starts all of a shell's claudes, and owns those that were started ahead until a question takes them. */
export class Supply {
  private readonly standbys = new Map<Claude, Standby>();
  private readonly stopping = new Set<Promise<void>>();
  /** The flags for holds are alpha, so these are the programs that have refused one, each with that hold. */
  private readonly unknownHolds = new Set<string>();
  private closed = false;

  /** One that was started ahead if any fits, or else a new one. The caller owns it, and awaits its start. */
  async take(need: Need): Promise<Claude> {
    const ahead = this.find(need);
    // Another shell may have taken its place, and then that shell is ending it.
    const isOurs = ahead && this.forget(ahead)?.leave();
    if (ahead && !isOurs) void ahead.session.stop();
    const claude = isOurs ? ahead : new Claude(await engineFor(need.launch), need);
    claude.finishStart(need);
    claude.inUse = true;
    return claude;
  }

  find(need: Need): Claude | undefined {
    const fitting = [...this.standbys.keys()].filter((claude) => fitOf(claude, need) === "fits");
    return fitting.find(({ hold }) => !hold) ?? fitting[0];
  }

  /** Keeps claudes for the first few of these and for nothing else. They start in turn, so that the shell stays quick. */
  async arrange(forecasts: Forecast[], signal: AbortSignal): Promise<void> {
    const wanted = forecasts.filter((forecast) => this.find(forecast) || this.canStart(forecast)).slice(0, PLACES);
    const kept = wanted.map((forecast) => this.find(forecast));
    await this.dismissAll((claude) => !kept.includes(claude));
    for (const forecast of wanted) {
      const claude = await this.startAhead(forecast, signal);
      if (claude && !kept.includes(claude)) await sleep(TIMERS.ahead);
    }
  }

  /** Returns the claude that now waits for this forecast, if there can be one. */
  async startAhead(forecast: Forecast, signal: AbortSignal): Promise<Claude | undefined> {
    if (signal.aborted) return undefined;
    const claude = this.find(forecast) ?? (await this.startInPlace(forecast, signal));
    const standby = claude && this.standbys.get(claude);
    if (!standby) return undefined;
    clearTimeout(standby.idleTimer);
    if (forecast.idleMs) standby.idleTimer = timerFor(forecast.idleMs, () => void this.dismiss(claude));
    // A lean claude has no servers, so without hooks there is nothing to hold it back from.
    const runsNothing = forecast.launch.leanPrompt !== undefined && !forecast.launch.runsCommands;
    if ((forecast.whole || runsNothing) && claude.hold && standby.place?.noteUnheld()) claude.finishStart(forecast);
    // Nobody waits for this start, so what is wrong with it is left for the question to find.
    if (!claude.hold) claude.session.started(NEVER).catch(() => this.dismiss(claude));
    return claude;
  }

  /** Ends those that have read this conversation's transcript, which is about to change. */
  dismissReadersOf(id: string | undefined): Promise<void> {
    return this.dismissAll(({ hold, transcript = "" }) => !hold && basename(transcript) === `${id}.jsonl`);
  }

  async dismissAll(which: (claude: Claude) => boolean = () => true): Promise<void> {
    await Promise.all([...this.standbys.keys()].filter(which).map((claude) => this.dismiss(claude)));
  }

  async close(): Promise<void> {
    this.closed = true;
    await Promise.all([...this.stopping, this.dismissAll()]);
  }

  private canStart(forecast: Forecast): boolean {
    const { launch, whole } = forecast;
    if (whole) return !takesOneQuestion(launch);
    // Even a held claude runs a login command, which may be a project's, or ask for a fingerprint.
    return launch.engine === "warm" && launch.runsCommands !== "to log in" && !this.unknownHolds.has(holdKey(forecast));
  }

  private async startInPlace(forecast: Forecast, signal: AbortSignal): Promise<Claude | undefined> {
    if (!this.canStart(forecast)) return undefined;
    const engine = await engineFor(forecast.launch);
    const hold = forecast.whole ? undefined : holdFor(forecast);
    const key = holdKey(forecast);
    const standby: Standby = {};
    let started: Claude | undefined;
    const start = (): ProcessId | undefined => {
      // The wait for a place may have been long enough for the question to come.
      if (this.closed || signal.aborted || this.find(forecast)) return undefined;
      const claude = (started = new Claude(engine, forecast, hold));
      claude.wasStartedAhead = true;
      log(`claude ${claude.session.process?.pid} starts: ahead of a question${hold ? `, held at ${hold}` : ""}`);
      this.standbys.set(claude, standby);
      void claude.session.ended.then(({ stderr }) => {
        if (hold && /unknown option/.test(stderr)) {
          this.unknownHolds.add(key);
          log(`fallback: this claude cannot be held at ${hold}, so none is started ahead that way`);
        }
        return this.dismiss(claude);
      });
      return claude.session.process;
    };
    try {
      standby.place = await takePlace(forecast, refreshLockOf(forecast.launch.env), start, hold === "initialize");
    } finally {
      if (started && !standby.place) await this.dismiss(started);
    }
    return started;
  }

  private forget(claude: Claude): Place | undefined {
    const standby = this.standbys.get(claude);
    this.standbys.delete(claude);
    clearTimeout(standby?.idleTimer);
    return standby?.place;
  }

  /** Does nothing to one that a question has taken. */
  private async dismiss(claude: Claude): Promise<void> {
    if (!this.standbys.has(claude)) return;
    const place = this.forget(claude);
    const stopped = claude.session.stop();
    this.stopping.add(stopped);
    await stopped;
    this.stopping.delete(stopped);
    place?.leave();
  }
}

function holdKey(need: Need): string {
  return `${programStamp(need.launch)} ${holdFor(need)}`;
}
