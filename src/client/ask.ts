import { splitOptions } from "../ask/options/parse.ts";
import { OPTIONS } from "../ask/options/table.ts";
import { drive, exitAs } from "./drive.ts";
import { joinShell } from "./join.ts";
import { requestOfProcess } from "./process-asker.ts";

export const JOIN_OPTION = { join: { help: "Ask in the conversation of the shell above" } };

/** `cc-shell ask`: a one-off, or with --join a question in the conversation of the shell above. */
export async function ask(args: string[]): Promise<void> {
  const joins = splitOptions(args, { ...OPTIONS, ...JOIN_OPTION }).given.filter(({ name }) => name === "join");
  const request = requestOfProcess(args.filter((_, position) => !joins.some(({ index }) => index === position)));
  if (joins.length > 0) return exitAs(await drive(request, joinShell));
  const own = (await import("./in-process.ts")).inProcess();
  const outcome = await drive({ ...request, oneOff: true }, own.execute);
  await own.close();
  exitAs(outcome);
}
