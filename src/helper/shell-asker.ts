import type { Asker } from "../protocol/request.ts";
import type { ShellRequest } from "../protocol/shell-request.ts";
import { shellInForeground } from "../system/foreground.ts";
import type { Channel } from "./channel.ts";
import { LentTerminal } from "./lent-terminal.ts";
import type { Tickets } from "./tickets.ts";

export function shellAsker(channel: Channel, request: ShellRequest, tickets: Tickets): Asker {
  channel.askerPid = request.pid;
  const terminal = new LentTerminal(channel, request, tickets);
  return {
    signal: channel.signal,
    // A widget takes the answer from REPLY.
    out: (text) => request.op !== "widget" && terminal.write("stdout", text),
    err: (text) => terminal.write("stderr", text),
    inForeground: () => shellInForeground(request),
    open: (path) => channel.input(path),
    look: () => channel.poll(),
    outlastInterrupt: () => channel.send("grace"),
    drained: () => channel.drained(),
    describeShell: request.commandLine && ((name) => channel.describeShell(name)),
    prompt: (prompt, withdrawn) => terminal.prompt(prompt, withdrawn),
    takeKeyboard: (listener) => terminal.takeKeyboard(listener),
    releaseKeyboard: () => terminal.releaseKeyboard(),
  };
}
