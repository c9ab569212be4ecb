import { readFileSync, writeFileSync } from "node:fs";
import { closingFrames } from "../helper/frames.ts";
import { perform } from "../helper/operations.ts";
import { shellInForeground } from "../helper/shell-caller.ts";
import { parseShellRequest } from "../helper/shell-request.ts";
import { drive, exitAs } from "../terminal/drive.ts";
import { standInHost } from "./local-host.ts";

const REQUEST_FD = 3;
const FRAMES_FD = 4;

/** The snippet runs this when it cannot reach a helper. The answer goes to our own stdout, and REPLY back as frames. */
export async function standIn([directory = ""]: string[]): Promise<void> {
  const request = parseShellRequest(readFileSync(REQUEST_FD));
  const local = standInHost(directory, request.owner, request.env);
  const outcome = await drive(
    request,
    (one, caller) => perform(local.host, { ...request, ...one }, caller),
    (caller) => {
      // With job control, this process is a job of its own, and the prompt checks that.
      if (!request.interactive && !shellInForeground(request)) caller.prompt = undefined;
      if (request.op === "widget") caller.out = () => {};
    },
  );
  await local.close();
  if (outcome.stoppedBy) exitAs(outcome);
  writeFileSync(FRAMES_FD, closingFrames(outcome));
  process.exit(0);
}
