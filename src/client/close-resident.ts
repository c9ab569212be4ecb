import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { FLAG_FILES, isPrivate, keeperOf } from "../runtime/directory.ts";
import { identify, isRunning, sendSignal } from "../system/processes.ts";
import { sleep } from "../system/waiting.ts";
import { connectIn } from "./connect.ts";
import { signalHelper } from "./reach-helper.ts";

const CLOSE_MS = 3000;

/** For cc_close in a shell that has no coprocess: returns when the helper and its claudes are gone. */
export async function closeResident([directory = ""]: string[]): Promise<void> {
  // Only a socket that answers shows that the pid in the directory is still the helper's.
  const socket = await connectIn(directory);
  const pid = socket && keeperOf(directory);
  socket?.destroy();
  if (pid) {
    const helper = identify(pid);
    writeFileSync(join(directory, FLAG_FILES.close), "");
    sendSignal(pid, "SIGTERM");
    const untilGone = async (): Promise<void> => {
      for (const deadline = Date.now() + CLOSE_MS; isRunning(helper) && Date.now() < deadline;) await sleep(3);
    };
    await untilGone();
    // One that has removed its directory is only waiting for a one-off, or for claude to save its login.
    if (isRunning(helper) && isPrivate(directory)) {
      signalHelper(directory, "SIGKILL");
      await untilGone();
    }
  }
  if (isPrivate(directory)) rmSync(directory, { recursive: true, force: true });
}
