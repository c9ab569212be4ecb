import { once } from "node:events";
import type { Caller } from "../ask/caller.ts";
import { settlesWithin } from "../system/waiting.ts";
import { isInForeground } from "../terminal/foreground.ts";
import type { Attendance } from "./attendance.ts";
import type { Channel } from "./channel.ts";
import type { ShellRequest } from "./shell-request.ts";

const LEAVING_MS = 100;

export function shellCaller(channel: Channel, request: ShellRequest, attendance: Attendance): Caller {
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
    prompt: async (prompt, withdrawn) => {
      if (!inForeground()) return undefined;
      const answer = await attendance.prompt((ticket) => channel.send("prompt", ticket), prompt, withdrawn);
      // After Ctrl+C, claude should hear of the interrupt, and not go on from a denial.
      if (answer === undefined) await settlesWithin(once(channel.signal, "abort"), LEAVING_MS);
      return answer;
    },
  };
}

export function shellInForeground({ pid, owner, interactive }: ShellRequest): boolean {
  return isInForeground(pid, interactive ? undefined : owner);
}
