import { inProcess } from "../client/in-process.ts";
import { joinShell, reachShell } from "../client/join.ts";
import { requestOfProcess } from "../client/process-asker.ts";
import { serveWebSocket } from "../helper/socket/websocket.ts";
import { usageError } from "../system/failure.ts";
import { isAlive } from "../system/processes.ts";
import { deferred } from "../system/waiting.ts";

const SHELL_CHECK_MS = 400;

export async function serve(port: number, join: boolean): Promise<void> {
  if (!Number.isInteger(port) || port < 0 || port > 65535) throw usageError("--port takes a whole number up to 65535");
  const stopped = deferred<number>();
  if (join) {
    const { socket, shellPid } = await reachShell();
    socket?.destroy();
    setInterval(() => {
      if (isAlive(shellPid)) return;
      process.stderr.write("cc-shell: the shell is gone, and its conversation with it\n");
      stopped.resolve(1);
    }, SHELL_CHECK_MS);
  }
  const local = join ? undefined : inProcess();
  const context = requestOfProcess([]);
  const { url } = await serveWebSocket(port, { context: () => context, execute: local?.execute ?? joinShell });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.on(signal, () => stopped.resolve(signal === "SIGINT" ? 130 : 0));
  process.stdout.write(`${url}\n`);
  const status = await stopped.promise;
  await local?.close();
  process.exit(status);
}
