import { createConnection, type Socket } from "node:net";
import { join } from "node:path";
import { isPrivate } from "../runtime/directory.ts";

/** To the helper of the shell that has this runtime directory. Undefined when nothing listens there. */
export function connectIn(directory: string): Promise<Socket | undefined> {
  return new Promise((resolve) => {
    if (!isPrivate(directory)) return resolve(undefined);
    const socket = createConnection(join(directory, "socket"), () => resolve(socket));
    socket.on("error", () => resolve(undefined));
  });
}
