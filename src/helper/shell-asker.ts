import { once } from "node:events";
import type { Asker } from "../protocol/request.ts";
import type { ShellRequest } from "../protocol/shell-request.ts";
import { inForegroundNow, shellInForeground } from "../system/foreground.ts";
import { sendSignal } from "../system/processes.ts";
import { settlesWithin } from "../system/waiting.ts";
import type { Channel } from "./channel.ts";
import type { Tickets } from "./tickets.ts";

const LEAVING_MS = 100;
const WAKING_MS = 100;

export function shellAsker(channel: Channel, request: ShellRequest, tickets: Tickets): Asker {
  channel.askerPid = request.pid;
  const inForeground = (): boolean => shellInForeground(request);
  return {
    signal: channel.signal,
    // A widget takes the answer from REPLY.
    out: (text) => request.op !== "widget" && channel.send("stdout", text),
    err: (text) => channel.send("stderr", text),
    inForeground,
    open: (path) => channel.input(path),
    look: () => channel.poll(),
    outlastInterrupt: () => channel.send("grace"),
    drained: () => channel.drained(),
    describeShell: request.commandLine && ((name) => channel.describeShell(name)),
    prompt: async (prompt, withdrawn) => {
      if (!(await inForegroundNow({ inForeground })) || withdrawn.aborted) return undefined;
      const client = await keepingAwake(
        request,
        tickets.expect((ticket) => channel.send("prompt", ticket), withdrawn),
      );
      const answer = await client?.prompt?.(prompt, withdrawn);
      client?.finish({ status: 0 });
      // After Ctrl+C, claude should hear of the interrupt, and not go on from a denial.
      if (answer === undefined) await settlesWithin(once(channel.signal, "abort"), LEAVING_MS);
      return answer;
    },
  };
}

/** Node cannot ignore Ctrl+Z while it starts, and in the shell's own process group nobody else would wake the client. */
function keepingAwake<T>({ interactive, owner }: ShellRequest, arrival: Promise<T>): Promise<T> {
  if (!interactive) return arrival;
  const timer = setInterval(() => sendSignal(-owner, "SIGCONT"), WAKING_MS);
  return arrival.finally(() => clearInterval(timer));
}
