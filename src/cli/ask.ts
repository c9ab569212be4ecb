import { OPTIONS, type OptionDefinition } from "../ask/option-table.ts";
import { drive, exitAs } from "../terminal/drive.ts";
import { requestOfProcess } from "../terminal/process-caller.ts";

const VALUED = Object.entries<OptionDefinition>(OPTIONS).flatMap(([name, { short, value }]) =>
  value ? [`--${name}`, `-${short ?? "-"}`] : [],
);

export async function ask(args: string[]): Promise<void> {
  const joinAt = indexOfJoin(args);
  const request = requestOfProcess(args.filter((_, index) => index !== joinAt));
  if (joinAt >= 0) return exitAs(await drive(request, (await import("./join.ts")).joinShell()));
  const { localHost } = await import("./local-host.ts");
  const local = localHost({});
  const outcome = await drive({ ...request, oneOff: true }, local.execute);
  await local.close();
  exitAs(outcome);
}

/** Among the options only: in the question it is a word like any other. */
function indexOfJoin(args: string[]): number {
  for (let index = 0; args[index]?.startsWith("-") && args[index] !== "--"; index++) {
    if (args[index] === "--join") return index;
    if (VALUED.includes(args[index] ?? "")) index++;
  }
  return -1;
}
