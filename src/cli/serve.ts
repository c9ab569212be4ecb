import { Answerer } from "../client/answerer.ts";
import { joinShell } from "../client/join.ts";
import { requestOfProcess } from "../client/process-asker.ts";
import { shellAbove } from "../client/reach-helper.ts";
import { serveWebSocket } from "../helper/socket/websocket.ts";
import { usageError } from "../system/failure.ts";
import { isAlive } from "../system/processes.ts";
import { deferred } from "../system/waiting.ts";

const SHELL_CHECK_MS = 400;

export async function serve(port: number, join: boolean): Promise<void> {
  if (!Number.isInteger(port) || port < 0 || port > 65535) throw usageError("--port takes a whole number up to 65535");
  const stopped = deferred<number>();
  const answerer = join ? joinShell() : new Answerer(() => Promise.resolve(undefined));
  const shell = join ? shellAbove() : undefined;
  if (shell) {
    setInterval(() => {
      if (isAlive(shell.pid)) return;
      process.stderr.write("cc-shell: the shell is gone, and its conversation with it\n");
      stopped.resolve(1);
    }, SHELL_CHECK_MS);
  }
  const context = requestOfProcess([]);
  const { url } = await serveWebSocket(port, { context: () => context, execute: answerer.execute });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.on(signal, () => stopped.resolve(signal === "SIGINT" ? 130 : 0));
  process.stdout.write(`${url}\n`);
  const status = await stopped.promise;
  await answerer.close();
  process.exit(status);
}
