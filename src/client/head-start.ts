// For a shell with no coprocess. The question goes out first, and the rest of the client loads while claude works.
import { readFileSync } from "node:fs";
import type { Socket } from "node:net";
import type { RawRequest } from "../protocol/messages.ts";
import { blockFor } from "../system/block.ts";
import { connectIn } from "./connect.ts";
import { stdioOfProcess } from "./own-stdio.ts";

/** About what the helper needs to pass a question on to claude. */
const HELPER_TURN_MS = 3;

export interface HeadStart {
  /** The shell's request. */
  bytes: Buffer;
  /** The request has been sent on it. There is none if no helper runs. */
  socket?: Socket;
  /** Ctrl+Z waits until this is called, since only the rest of the client knows what it should do. */
  releaseCtrlZ: () => void;
}

export async function sendAhead(directory: string, requestFd: number): Promise<HeadStart> {
  const bytes = Buffer.concat([Buffer.from(ownFields()), readFileSync(requestFd)]);
  const socket = await connectIn(directory);
  const message: RawRequest = { raw: bytes.toString("base64"), pid: process.pid };
  const holdCtrlZ = (): void => {};
  process.on("SIGTSTP", holdCtrlZ);
  socket?.write(`${JSON.stringify({ id: 1, ...message })}\n`);
  // The kernel tends to wake the helper on our own core, where it would wait until we had finished loading.
  if (socket) blockFor(HELPER_TURN_MS);
  return { bytes, socket, releaseCtrlZ: () => process.off("SIGTSTP", holdCtrlZ) };
}

/** A function of fish cannot tell where its output goes. */
function ownFields(): string {
  const { stdin, stdoutIsTerminal, stderrIsTerminal, columns } = stdioOfProcess();
  const rows = stdoutIsTerminal ? process.stdout.rows || 24 : 0;
  const umask = process.umask().toString(8);
  return Object.entries({ stdin, stdout: +stdoutIsTerminal, stderr: +stderrIsTerminal, columns, rows, umask })
    .map(([key, value]) => `${key}=${value}\0`)
    .join("");
}
