import { chmodSync, rmSync } from "node:fs";
import { createServer, type Server, type Socket } from "node:net";
import { PRIVATE_FILE } from "../system/files.ts";
import { LineSplitter, parseJson } from "../system/lines.ts";
import { LARGEST_MESSAGE, MOST_CLIENTS, ProtocolClient, type Service } from "./protocol.ts";
import { type Opening, opening } from "./relay-messages.ts";

/** Takes a relay's opening, and returns the reader of its later lines. */
export type OnRelay = (socket: Socket, opening: Opening) => (line: string) => void;

/** Listens for clients of the JSON protocol, and for our own processes, which open with a relay message. */
export function listen(path: string, service: Service, onRelay: OnRelay): Server {
  rmSync(path, { force: true });
  const server = createServer((socket) => accept(socket, service, onRelay));
  server.maxConnections = MOST_CLIENTS;
  // The shell's own questions do not need the socket.
  server.on("error", () => {});
  return server.listen(path, () => chmodSync(path, PRIVATE_FILE));
}

function accept(socket: Socket, service: Service, onRelay: OnRelay): void {
  const client = new ProtocolClient(
    {
      send: (text) => socket.write(`${text}\n`),
      backlog: () => socket.writableLength,
      destroy: () => socket.destroy(),
    },
    service,
  );
  const splitter = new LineSplitter();
  let skipping = false;
  let receive = (first: string): void => {
    const relayed = first.startsWith('{"relay"') ? opening.safeParse(parseJson(first)).data : undefined;
    receive = relayed ? onRelay(socket, relayed) : (line) => client.receive(line);
    if (!relayed) receive(first);
  };

  socket.setEncoding("utf8").on("error", () => {});
  socket.on("close", () => client.disconnected());
  socket.on("data", (text: string) => {
    for (const line of splitter.push(text)) {
      if (!skipping) receive(line);
      skipping = false;
    }
    if (splitter.unfinishedLength <= (skipping ? 0 : LARGEST_MESSAGE)) return;
    splitter.flush();
    if (!skipping) client.refuseOversized();
    skipping = true;
  });
}
