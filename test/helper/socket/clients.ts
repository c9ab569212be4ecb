import { once } from "node:events";
import { createConnection } from "node:net";
import { createInterface } from "node:readline";
import { onTestFinished } from "vitest";
import { WebSocket } from "ws";
import { createSandbox, waitUntil } from "../../support/sandbox.mjs";

export const SERVERS = {
  "the unix socket": 'ask /status >/dev/null; echo "$CC_SHELL_SOCKET"; read -r line',
  "cc-shell serve": "exec cc-shell serve",
  "cc-shell serve --join": "cc-shell serve --join; exit",
};

/** Starts `script`, whose first line of output is the address. It is ended with the test, and must leave nothing. */
export async function start(script, options = {}) {
  const sandbox = await createSandbox(options);
  const child = sandbox.spawnScript(script, { load: !script.startsWith("exec ") });
  const exited = once(child, "exit");
  onTestFinished(async () => {
    if (child.exitCode === null && child.signalCode === null) process.kill(-child.pid, "SIGTERM");
    await exited;
    await sandbox.close();
  });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const nextLine = async () => (await lines.next()).value;
  const address = await nextLine();
  return { sandbox, child, exited, address, nextLine, connect: () => connect(address) };
}

export async function connect(address, options = {}) {
  const events = [];
  const receive = (text) => events.push(JSON.parse(text));
  const isWeb = address.startsWith("ws:");
  // Both ends skip a mask of zeros. Any other costs seconds on the largest messages.
  const generateMask = (mask) => mask.fill(0);
  const socket = isWeb
    ? new WebSocket(address, { generateMask, ...options }).on("message", receive)
    : createConnection(address);
  await once(socket, isWeb ? "open" : "connect");
  // A connection that is cut may end in half a line.
  if (!isWeb)
    createInterface(socket)
      .on("line", (line) => line.endsWith("}") && receive(line))
      .on("error", () => {});
  socket.on("error", () => {});
  let lastId = 0;

  const client = {
    socket,
    events,
    closed: new Promise((resolve) => socket.on("close", resolve)),
    sendText: (text) => (isWeb ? socket.send(text) : socket.write(`${text}\n`)),
    send: (message) => client.sendText(JSON.stringify(message)),
    next: (id, type) => waitUntil(() => events.find((event) => event.id === id && event.type === type), 30_000),
    ask(question, fields = {}) {
      const id = `q${++lastId}`;
      client.send({ id, question, ...fields });
      return client.next(id, "done");
    },
    drop: () => (isWeb ? socket.terminate() : socket.destroy()),
  };
  onTestFinished(() => void client.drop());
  return client;
}

export const sees = (text) => `%sees ${Buffer.from(text).toString("base64")}`;
