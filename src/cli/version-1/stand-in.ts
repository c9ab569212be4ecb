import { writeFileSync } from "node:fs";
import { exitAs } from "../../client/drive.ts";
import { answerForShell, readShellRequest } from "../../client/for-shell.ts";
import { closingFrames } from "../../protocol/frames.ts";

const FRAMES_FD = 4;

/** The oldest snippets run `cli.js stand-in DIRECTORY` when they find no helper, and read its frames from a pipe. */
export async function standIn([directory = ""]: string[]): Promise<void> {
  const outcome = await answerForShell(readShellRequest(), directory, "dead");
  if (outcome.stoppedBy) exitAs(outcome);
  writeFileSync(FRAMES_FD, closingFrames(outcome));
  process.exit(0);
}
