import { connect } from "node:net";
import { join } from "node:path";
import { RECORDER_SOCKET, RECORDER_VARIABLE, type RecorderReply, type Wanted } from "../../protocol/recording.ts";
import { Failure } from "../../system/failure.ts";
import type { Read } from "./terminal.ts";

const PATIENCE_MS = 3000;

export const read: Read = async ({ variables, signal }) => {
  const directory = variables[RECORDER_VARIABLE];
  if (!directory) throw new Failure(`${RECORDER_VARIABLE} is not exported in this shell`);
  // No shell has this pid, so this only shows that the recorder answers.
  await request(directory, { shellPid: 0 }, signal);
  return async ({ shellPid, number, line }) => {
    const reply = await request(directory, { shellPid, number }, signal);
    return "unavailable" in reply ? reply : (await import("../replay/replay.ts")).replay(reply, line, signal);
  };
};

async function request(directory: string, wanted: Wanted, signal: AbortSignal): Promise<RecorderReply> {
  const socket = connect({ path: join(directory, RECORDER_SOCKET), signal, timeout: PATIENCE_MS });
  socket.on("timeout", () => socket.destroy()).write(`${JSON.stringify(wanted)}\n`);
  try {
    return JSON.parse((await socket.setEncoding("utf8").toArray()).join("")) as RecorderReply;
  } catch {
    throw new Failure("the recorder does not answer; open a new tab");
  }
}
