import type { Screen } from "../render/screen.ts";
import type { Caller, Request } from "./caller.ts";
import type { Host } from "./host.ts";
import type { Invocation } from "./options.ts";

/** One request while it is being served. */
export interface Call extends Invocation {
  host: Host;
  request: Request;
  caller: Caller;
  screen: Screen;
  /** The caller's signal, or the end of --timeout. */
  signal: AbortSignal;
}
