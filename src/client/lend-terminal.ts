import { STATUS } from "../system/failure.ts";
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
  // If the helper is gone, the shell is about to say so.
  exitAs({ status: outcome?.status ?? STATUS.failed, stoppedBy: asker.stoppedBy });
}
