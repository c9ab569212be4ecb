import { readFileSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "../../system/failure.ts";
import { inPrivateDirectory, type Run } from "./programs.ts";
import type { Read } from "./terminal.ts";

export const read: Read = async ({ variables, run }) => {
  if (!variables.ZELLIJ_PANE_ID) throw new Failure("ZELLIJ_PANE_ID is not exported in this shell");
  const pane = `terminal_${variables.ZELLIJ_PANE_ID}`;
  if ((await run("zellij", ["action", "dump-screen", "--help"])).includes("--pane-id"))
    return { text: await run("zellij", ["action", "dump-screen", "--full", "--pane-id", pane]) };

  // Up to 0.43, it dumps whichever pane has the focus, and that can move meanwhile.
  return inPrivateDirectory(async (directory) => {
    const file = join(directory, "dump");
    await requireFocus(run, pane);
    await run("zellij", ["action", "dump-screen", "--full", file]);
    await requireFocus(run, pane);
    return { text: readFileSync(file, "utf8") };
  });
};

async function requireFocus(run: Run, pane: string): Promise<void> {
  const clients = await run("zellij", ["action", "list-clients"], { advice: "it may be too old" });
  const focused = [...clients.matchAll(/^\d+\s+(\S+)/gm)].map((match) => match[1]);
  if (focused.length === 0 || focused.some((other) => other !== pane))
    throw new Failure("zellij gives only the text of the pane that has the focus");
}
