import type { Asker, Request } from "../../protocol/request.ts";
import type { Screen } from "../../render/screen.ts";
import type { Invocation } from "../options/parse.ts";
import type { ShellSession } from "../session/shell-session.ts";

/** One request while it is being served. */
export interface Call extends Invocation {
  session: ShellSession;
  request: Request;
  asker: Asker;
  screen: Screen;
  /** The asker's signal, or the end of --timeout. */
  signal: AbortSignal;
  /** For a lone command that is not ours: throws if claude, which has these, does not know it either. */
  vetCommand?: (claudes: string[]) => void;
}
