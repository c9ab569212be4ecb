// All of ask/, for a client that has no helper. It is a bundle of its own, which the client loads only then.
import { Door } from "../ask/door.ts";
import type { Environment } from "../protocol/environment.ts";
import { keeperOf, securePrivate } from "../runtime/directory.ts";
import { keep } from "../runtime/upkeep.ts";
import { lastingDirectoryFor } from "../settings/paths.ts";
import { dismissGuard } from "../system/guard.ts";
import type { Shell } from "./reach-helper.ts";

export { type Door, lastingDirectoryFor };

/** With a `shell`, it takes the place of that shell's helper. */
export function openDoor(shell: Shell | undefined, env: Environment): Door {
  if (!shell) return new Door();
  const isKept = (directory: string): boolean => keeperOf(directory) !== undefined || keep(directory, shell.pid);
  const usable = securePrivate(shell.directory) && isKept(shell.directory);
  const directory = usable ? shell.directory : lastingDirectoryFor(shell.directory, env);
  if (!usable) isKept(directory);
  return new Door({ directory, withoutHelper: true });
}

export async function closeDoor(door: Door): Promise<void> {
  await door.close();
  // A shell's directory still needs its guard.
  if (!door.context) await dismissGuard();
}
