import { join } from "node:path";
import { askThrough, connect, relay } from "../socket/relay-client.ts";
import { Failure } from "../system/failure.ts";
import { drive, exitAs } from "../terminal/drive.ts";
import { ProcessCaller } from "../terminal/process-caller.ts";

/** Lends the terminal to the helper: for an approval, the REPL or /open. */
export async function attend([directory = "", ticket = ""]: string[]): Promise<void> {
  const reach = (): ReturnType<typeof connect> =>
    connect(join(directory, "socket")).catch(() => {
      throw new Failure("the helper is gone; ask again, and the conversation goes on");
    });
  // Stopped here, we would leave the shell waiting for us with no prompt.
  const stayAwake = (): void => {};
  process.on("SIGTSTP", stayAwake);
  const caller = new ProcessCaller();
  const { request, status } = await relay(await reach(), { relay: "attend", ticket }, caller);
  caller.release();
  if (!request) exitAs({ status, stoppedBy: caller.stoppedBy });
  process.off("SIGTSTP", stayAwake);
  exitAs(await drive(request, async (one, asker) => askThrough(await reach(), one, asker, false)));
}
