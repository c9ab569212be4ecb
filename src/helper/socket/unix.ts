import { chmodSync, rmSync } from "node:fs";
import { createServer, type Server, type Socket } from "node:net";
import { PRIVATE_FILE } from "../../system/files.ts";
import { LineSplitter } from "../../system/lines.ts";
import { Connection, LARGEST_MESSAGE, MOST_CLIENTS, type Service } from "./connection.ts";

/** One JSON message a line. */
export function listenOn(path: string, service: Service): Server {
  rmSync(path, { force: true });
  const server = createServer((socket) => accept(socket, service));
  server.maxConnections = MOST_CLIENTS;
  // The shell's own questions do not need the socket.
  server.on("error", () => {});
  // Not in the callback, which may come after the answer that tells a program where the socket is.
  if (server.listen(path).listening) chmodSync(path, PRIVATE_FILE);
  return server;
}

function accept(socket: Socket, service: Service): void {
  const connection = new Connection(
    {
      send: (text, sent) => socket.write(`${text}\n`, () => sent?.()),
      backlog: () => socket.writableLength,
      destroy: () => socket.destroy(),
    },
    service,
  );
  const splitter = new LineSplitter();
  let skipping = false;

  socket.setEncoding("utf8").on("error", () => {});
  socket.on("close", () => connection.disconnected());
  socket.on("data", (text: string) => {
    for (const line of splitter.push(text)) {
      if (!skipping) connection.receive(line);
      skipping = false;
    }
    if (splitter.unfinishedLength <= (skipping ? 0 : LARGEST_MESSAGE)) return;
    splitter.flush();
    if (!skipping) connection.refuseOversized();
    skipping = true;
  });
}
