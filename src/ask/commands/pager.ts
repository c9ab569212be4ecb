import type { Outcome } from "../../protocol/request.ts";
import { rowsOf } from "../../render/pages.ts";
import { findProgram } from "../../system/find-program.ts";
import { inForegroundNow } from "../../system/foreground.ts";
import type { Call } from "../call/call.ts";

/** Only the client knows the terminal's height. Below this it is not worth starting to find out. */
const SURELY_FITS = 10;

/** Writes to stdout, through the user's pager if that is a terminal and the text is more than a screen. less starts at `firstLine`. */
export async function page({ request, asker, screen }: Call, text: string, firstLine = 1): Promise<Outcome> {
  const { stdoutIsTerminal, dumb, columns, rows = SURELY_FITS } = request.display;
  const { variables } = request.env;
  const pager = variables.PAGER ?? (findProgram("less", variables.PATH) ? "less" : "");
  const start = text.slice(0, rows * columns * 20);
  if (pager && stdoutIsTerminal && !dumb && rowsOf(start, columns).length >= rows && (await inForegroundNow(asker))) {
    if (!asker.runProgram) return { status: 0, needs: "program" };
    // Without -R, less would spell out the colours.
    const env = { ...variables, LESS: `${firstLine > 1 ? `+${firstLine}g$ ` : ""}-R ${variables.LESS ?? "-FX"}` };
    screen.yield();
    // PAGER is a command line, as git and man take it. 126 and 127 say that it could not be run.
    const { status } = await asker.runProgram({ file: "/bin/sh", args: ["-c", pager], cwd: "/", env, input: text });
    if (status !== 126 && status !== 127) return { status: 0 };
  }
  screen.write(text);
  return { status: 0 };
}
