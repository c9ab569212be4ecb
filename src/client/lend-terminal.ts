import { Failure } from "../system/failure.ts";
import { connectIn } from "./connect.ts";
import { exitAs } from "./drive.ts";
import { ProcessAsker } from "./process-asker.ts";
import { converse } from "./through-helper.ts";

/** Lends the terminal to the helper, for the prompt or the keyboard that a ticket stands for. */
export async function lendTerminal([directory = "", ticket = ""]: string[]): Promise<void> {
  // Stopped here, we would leave the shell waiting for us with no prompt.
  process.on("SIGTSTP", () => {});
  const socket = await connectIn(directory);
  const asker = new ProcessAsker();
  const outcome = socket && (await converse(socket, { ticket }, asker));
  asker.stopHandlingSignals();
  if (!outcome) throw new Failure("the helper is gone; ask again, and the conversation goes on");
  exitAs({ ...outcome, stoppedBy: asker.stoppedBy });
}
