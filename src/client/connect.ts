import { createConnection, type Socket } from "node:net";
import { join } from "node:path";
import { isPrivate } from "../runtime/directory.ts";

/** Undefined when nothing listens there. */
export function connect(path: string): Promise<Socket | undefined> {
  return new Promise((resolve) => {
    const socket = createConnection(path, () => resolve(socket)).on("error", () => resolve(undefined));
  });
}

/** To the helper of the shell that has this runtime directory. */
export async function connectIn(directory: string): Promise<Socket | undefined> {
  return isPrivate(directory) ? connect(join(directory, "socket")) : undefined;
}
