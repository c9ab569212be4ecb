import type { Caller } from "../ask/caller.ts";
import { isInForeground } from "../terminal/foreground.ts";
import type { Attendance } from "./attendance.ts";
import type { Channel } from "./channel.ts";
import type { ShellRequest } from "./shell-request.ts";

export function shellCaller(channel: Channel, request: ShellRequest, attendance: Attendance): Caller {
  const inForeground = (): boolean => shellInForeground(request);
  return {
    signal: channel.signal,
    // A widget takes the answer from REPLY.
    out: (text) => request.op !== "widget" && channel.send("stdout", text),
    err: (text) => channel.send("stderr", text),
    inForeground,
    open: (path) => channel.input(path),
    drained: () => channel.drained(),
    prompt: async (prompt, withdrawn) =>
      inForeground() ? attendance.prompt((ticket) => channel.send("prompt", ticket), prompt, withdrawn) : undefined,
  };
}

export function shellInForeground({ pid, owner, interactive }: ShellRequest): boolean {
  return isInForeground(pid, interactive ? undefined : owner);
}
