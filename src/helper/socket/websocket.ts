import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import type { IncomingMessage } from "node:http";
import type { AddressInfo } from "node:net";
import { WebSocketServer } from "ws";
import { asCommand } from "../../ask/commands/run.ts";
import { COMMANDS } from "../../ask/commands/table.ts";
import type { Invocation, Options } from "../../ask/options/parse.ts";
import { type OptionDefinition, OPTIONS } from "../../ask/options/table.ts";
import type { Question } from "../../protocol/messages.ts";
import { causeOf, usageError } from "../../system/failure.ts";
import { Connection, LARGEST_MESSAGE, MOST_CLIENTS } from "./connection.ts";
import type { Service } from "./service.ts";

const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];

/** Listens on loopback, and returns the URL with its token. */
export async function serveWebSocket(
  port: number,
  service: Service,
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
    const connection = new Connection(transport, { ...service, vet, serveClient: undefined });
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

/** All but a few commands are sent as literal text, since an @mention would attach a file by its path. */
function vet({ question, cwd, args = [] }: Question, { options, literal }: Invocation): { literal: boolean } {
  if (cwd !== undefined) throw refusal("change the directory");
  const name = literal ? undefined : /^\/([\w-]+)(?:\s[^@]*)?$/.exec(question)?.[1];
  const definition = name && Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (definition && !definition.overWebSocket && !definition.yields) throw refusal(`use /${name}`);
  // Options may follow a command of ours, so those of its question count too.
  const isOurs = definition?.overWebSocket === true;
  vetOptions(isOurs ? asCommand([...args, question]).options : options);
  // Of claude's own commands only this one, since a skill can run programs.
  return { literal: !isOurs && name !== "compact" };
}

function vetOptions(options: Options): void {
  const table: Record<string, OptionDefinition> = OPTIONS;
  for (const [name, value] of Object.entries(options)) {
    const allowed = table[name]?.overWebSocket;
    if (allowed === true || allowed?.test(String(value))) continue;
    const namesFile = table[name]?.complete === "file";
    throw refusal(namesFile ? `name a file with --${name}; send its content instead` : `use --${name}`);
  }
}

function refusal(what: string): Error {
  return usageError(`a WebSocket client cannot ${what}`);
}
