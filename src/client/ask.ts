import { splitOptions } from "../ask/options/parse.ts";
import { OPTIONS } from "../ask/options/table.ts";
import { borrowWorker } from "./borrow.ts";
import { drive, exitAs } from "./drive.ts";
import type { InProcess } from "./in-process.ts";
import { joinShell } from "./join.ts";
import { requestOfProcess } from "./process-asker.ts";

export const JOIN_OPTION = { join: { help: "Ask in the conversation of the shell above" } };

/** `cc-shell ask`: a one-off, or with --join a question in the conversation of the shell above. */
export async function ask(args: string[]): Promise<void> {
  const joins = placesOfJoin(args);
  const request = requestOfProcess(args.filter((_, place) => !joins.includes(place)));
  if (joins.length > 0) return exitAs(await drive(request, joinShell));
  let own: InProcess | undefined;
  const outcome = await drive({ ...request, oneOff: true }, async (one, asker) => {
    // The lines of a REPL stay in the process that began it.
    const borrowed = own ? undefined : await borrowWorker(one, asker);
    return borrowed ?? (own ??= (await import("./in-process.ts")).inProcess()).execute(one, asker);
  });
  await own?.close();
  exitAs(outcome);
}

function placesOfJoin(args: string[]): number[] {
  try {
    const { given } = splitOptions(args, { ...OPTIONS, ...JOIN_OPTION });
    return given.filter(({ name }) => name === "join").map(({ index }) => index);
  } catch {
    // Whoever answers parses the rest again, and reports the bad option as it reports any other.
    return args.flatMap((arg, place) => (arg === "--join" ? place : []));
  }
}
