import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { WebSocketServer } from "ws";
import { causeOf, usageError } from "../../system/failure.ts";
import { Connection, LARGEST_MESSAGE, MOST_CLIENTS } from "./connection.ts";
import type { ProgramService } from "./program-question.ts";

const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];

/** Listens on loopback, and returns the URL with its token. */
export async function serveWebSocket(
  port: number,
  service: Omit<ProgramService, "sender">,
): Promise<{ url: string; server: WebSocketServer }> {
  const token = randomBytes(24).toString("hex");
  const server: WebSocketServer = new WebSocketServer({
    host: "127.0.0.1",
    port,
    // Beyond this, ws closes the connection with 1009; below it a message gets our own error.
    maxPayload: 2 * LARGEST_MESSAGE,
    verifyClient: ({ req }, done) => {
      const status = refusalOf(req, token) ?? (server.clients.size >= MOST_CLIENTS ? 503 : undefined);
      done(status === undefined, status);
    },
  });
  server.on("connection", (socket) => {
    const transport = {
      send: (text: string) => socket.send(text),
      backlog: () => socket.bufferedAmount,
      destroy: () => socket.terminate(),
    };
    const connection = new Connection(transport, { context: service.context, execute: service.execute, sender: "web" });
    socket.on("message", (message: Buffer) => connection.receive(message.toString()));
    socket.on("close", () => connection.disconnected());
    socket.on("error", () => connection.disconnected());
  });
  await once(server, "listening").catch((error) => {
    throw usageError(`cannot listen on port ${port}: ${causeOf(error)}; choose another with --port`);
  });
  return { url: `ws://127.0.0.1:${(server.address() as AddressInfo).port}/?token=${token}`, server };
}

/** Any web page can reach loopback: by its own origin, or by a name that it points here. */
function refusalOf({ headers: { host, origin }, url }: IncomingMessage, token: string): number | undefined {
  const isLocal = (address: string): boolean => URL.canParse(address) && LOOPBACK.includes(new URL(address).hostname);
  if (!isLocal(`http://${host}`) || (origin !== undefined && !isLocal(origin))) return 403;
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  const given = new URLSearchParams(url?.split("?")[1]).get("token") ?? "";
  return timingSafeEqual(digest(given), digest(token)) ? undefined : 401;
}
