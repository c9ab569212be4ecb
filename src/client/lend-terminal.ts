import { join } from "node:path";
import type { Request } from "../protocol/request.ts";
import { Failure } from "../system/failure.ts";
import { connect } from "./connect.ts";
import { exitAs } from "./drive.ts";
import { ProcessAsker } from "./process-asker.ts";
import { converse } from "./through-helper.ts";

/** Lends the terminal to the helper, for the prompt that a ticket stands for. Returns only if it stands for a request. */
export async function lendTerminal([directory = "", ticket = ""]: string[]): Promise<Request> {
  // Stopped here, we would leave the shell waiting for us with no prompt.
  const stayAwake = (): void => {};
  process.on("SIGTSTP", stayAwake);
  const socket = await connect(join(directory, "socket"));
  const asker = new ProcessAsker();
  const done = socket && (await converse(socket, { ticket }, asker));
  asker.release();
  if (!done) throw new Failure("the helper is gone; ask again, and the conversation goes on");
  if (!done.request) exitAs({ ...done.outcome, stoppedBy: asker.stoppedBy });
  process.off("SIGTSTP", stayAwake);
  return done.request;
}
