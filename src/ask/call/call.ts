import type { InputFolder } from "../../conversation/input-folders.ts";
import type { Asker, Request } from "../../protocol/request.ts";
import type { Screen } from "../../render/screen.ts";
import type { Invocation } from "../options/parse.ts";
import type { ShellSession } from "../session/shell-session.ts";
import type { Steering } from "../steering/steering.ts";

/** One request while it is being served. */
export interface Call extends Invocation {
  session: ShellSession;
  request: Request;
  asker: Asker;
  screen: Screen;
  steering: Steering;
  /** For text that is too large for the context. */
  inputs: InputFolder;
  /** The asker's signal, or the end of --timeout. */
  signal: AbortSignal;
  /** For a command that is not ours: throws if it must not go to a claude that has only these. */
  vetCommand?: (claudes: string[]) => void;
}
