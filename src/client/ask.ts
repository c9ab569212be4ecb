import { splitOptions } from "../ask/options/parse.ts";
import { OPTIONS } from "../ask/options/table.ts";
import { Answerer } from "./answerer.ts";
import { borrowHelper } from "./borrow.ts";
import { drive, exitAs } from "./drive.ts";
import { joinShell } from "./join.ts";
import { requestOfProcess } from "./process-asker.ts";

export const JOIN_OPTION = { join: { help: "Ask in the conversation of the shell above" } };

/** `cc-shell ask`: a one-off, or with --join a question in the conversation of the shell above. */
export async function ask(args: string[]): Promise<void> {
  const joins = placesOfJoin(args);
  const request = requestOfProcess(args.filter((_, place) => !joins.includes(place)));
  const answerer = joins.length > 0 ? joinShell(request.args) : new Answerer(borrowHelper);
  const outcome = await drive(
    { ...request, ...(joins.length > 0 ? { sender: "joined" } : { oneOff: true }) },
    answerer.execute,
  );
  await answerer.close();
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
