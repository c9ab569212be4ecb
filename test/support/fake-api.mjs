#!/usr/bin/env node
// A scripted Messages API on loopback, so that the real claude runs with no account.
// Usage: fake-api.mjs [--request-log FILE] [--delay-ms N]    Prints its URL, then serves until its parent is gone.
import { once } from "node:events";
import { appendFileSync, realpathSync } from "node:fs";
import { createServer } from "node:http";
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { errorBody, planReply } from "./model/directives.mjs";
import { stepsOf, USAGE } from "./model/stream.mjs";

const WRITE_SIZE = 64 * 1024;

/** Serves in this process. `requestLog` gets one request body a line; `delayMs` passes before each reply. */
export async function startFakeApi({ requestLog, delayMs = 0 } = {}) {
  const tries = new Map();
  const countTry = (key) => tries.set(key, (tries.get(key) ?? 0) + 1).get(key) - 1;

  async function serve(request, response) {
    const gone = new AbortController();
    response.on("close", () => response.writableEnded || gone.abort());
    const raw = Buffer.concat(await request.toArray()).toString();
    const [path] = request.url.split("?");
    if (path === "/v1/messages/count_tokens") return sendJson(response, 200, { input_tokens: USAGE.input_tokens });
    if (path !== "/v1/messages") return sendJson(response, 404, errorBody(404, path));
    if (requestLog) appendFileSync(requestLog, `${raw}\n`);

    const body = JSON.parse(raw);
    const plan = planReply(body, countTry);
    if (delayMs) await sleep(delayMs, undefined, { signal: gone.signal });
    if (plan.limit) setLimitHeaders(response, plan.limit);
    if (plan.status) return sendJson(response, plan.status, errorBody(plan.status, plan.problem));
    await (body.stream ? sendStream : sendWhole)(response, stepsOf(plan, body.model), gone.signal);
  }

  const server = createServer({ noDelay: true, keepAliveTimeout: 600_000 }, (request, response) =>
    serve(request, response).catch((error) => {
      if (response.headersSent || response.destroyed) response.destroy();
      else sendJson(response, 400, errorBody(400, `bad directive: ${error.message}`));
    }),
  );
  // Sandboxes name this server as their HTTPS proxy, so that a request for any other host ends here.
  server.on("connect", (_request, socket) => socket.on("error", () => {}).end("HTTP/1.1 403 Forbidden\r\n\r\n"));
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${server.address().port}`,
    async close() {
      server.close().closeAllConnections();
      await once(server, "close");
    },
  };
}

async function sendStream(response, steps, signal) {
  response.writeHead(200, { "content-type": "text/event-stream" });
  let unsent = "";
  for (const { event, pause, drop } of steps) {
    if (drop) return response.destroy();
    if (event) unsent += `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`;
    if (pause || unsent.length >= WRITE_SIZE) {
      await new Promise((resolve) => response.write(unsent, resolve));
      unsent = "";
    }
    if (pause) await pause(signal);
  }
  response.end(unsent);
}

async function sendWhole(response, steps, signal) {
  const message = {};
  for (const { event, block, pause, drop } of steps) {
    if (drop) return response.destroy();
    if (pause) await pause(signal);
    if (block) message.content.push(block);
    if (event?.type === "message_start") Object.assign(message, event.message);
    if (event?.type === "message_delta") Object.assign(message, event.delta);
  }
  sendJson(response, 200, message);
}

function setLimitHeaders(response, { status, utilization, resetsAt }) {
  const fiveHours = { "5h-utilization": utilization, "5h-reset": resetsAt, "5h-surpassed-threshold": 0.9 };
  const fields = { status, reset: resetsAt, "representative-claim": "five_hour", ...fiveHours };
  for (const [name, value] of Object.entries(fields)) response.setHeader(`anthropic-ratelimit-unified-${name}`, value);
}

function sendJson(response, status, value) {
  response.writeHead(status, { "content-type": "application/json" }).end(JSON.stringify(value));
}

async function runAsProgram() {
  const parent = process.ppid;
  const { values } = parseArgs({ options: { "request-log": { type: "string" }, "delay-ms": { type: "string" } } });
  const { url } = await startFakeApi({ requestLog: values["request-log"], delayMs: Number(values["delay-ms"] ?? 0) });
  console.log(url);
  setInterval(() => process.ppid === parent || process.exit(), 250);
}

if (process.argv[1] && realpathSync(process.argv[1]) === import.meta.filename) await runAsProgram();
