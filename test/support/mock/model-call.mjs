// One request to the scripted model, with claude's retries, reported as claude reports it.
import { appendFileSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { errorBody, planReply } from "../model/directives.mjs";
import { stepsOf, USAGE } from "../model/stream.mjs";
import { hasFault, isLoggedIn } from "./faults.mjs";
import { withPlan } from "./plan-mode.mjs";
import { configDirectory } from "./transcript.mjs";

const MAX_RETRIES = Number(process.env.CLAUDE_CODE_MAX_RETRIES ?? 10);

export class ApiError extends Error {
  constructor(message, kind, status = null) {
    super(message);
    Object.assign(this, { kind, status });
  }
}

/** Resolves to the blocks of the reply. Throws an ApiError, or an AbortError when interrupted. */
export async function callModel(turn) {
  if (!isLoggedIn()) throw new ApiError("Not logged in · Please run /login", "authentication_failed");
  for (let attempt = 1; ; attempt++) {
    const plan = send(turn.session.apiRequest());
    const { status = null } = plan;
    const blocks = status ? undefined : await play(plan, turn);
    if (blocks) return blocks;
    const isRetried = !status || status >= 500 || [401, 408, 409, 429].includes(status);
    if (!isRetried || attempt > MAX_RETRIES) throw errorFor(status);
    const retry = { attempt, max_retries: MAX_RETRIES, retry_delay_ms: 10 * attempt };
    turn.session.emit({ type: "system", subtype: "api_retry", ...retry, error_status: status, error: kindOf(status) });
    await sleep(retry.retry_delay_ms, undefined, { signal: turn.signal });
  }
}

function send(request) {
  if (process.env.API_REQUEST_LOG) appendFileSync(process.env.API_REQUEST_LOG, `${JSON.stringify(request)}\n`);
  if (hasFault("stale-login")) return { status: 401 };
  try {
    return planReply(request, countTry);
  } catch (error) {
    throw new ApiError(`API Error: 400 bad directive: ${error.message}`, "unknown", 400);
  }
}

/** Resolves to nothing when the connection is cut. */
async function play(plan, turn) {
  const { session, signal } = turn;
  const blocks = [];
  let message;
  let partialText = "";
  try {
    for (const { event, block, pause, drop } of stepsOf(plan, session.model)) {
      if (pause) await pause(signal);
      if (event) session.emit({ type: "stream_event", event, parent_tool_use_id: null });
      // A turn's `usage` leaves out what was interrupted; the running totals have it.
      if (event?.type === "message_stop" || drop) turn.countUsage();
      if (drop) return undefined;
      message ??= event.message;
      partialText += event?.delta?.text ?? "";
      if (partialText && hasFault("die")) process.kill(process.pid, "SIGKILL");
      if (block) {
        blocks.push(block);
        partialText = "";
        session.record({ ...message, content: [withPlan(block)] });
      }
    }
  } catch (error) {
    // claude keeps an answer that was interrupted.
    if (partialText) {
      session.record({ ...message, content: [{ type: "text", text: partialText }] }, { aborted: true });
    }
    throw error;
  } finally {
    session.charge(USAGE);
  }
  return blocks;
}

// On disk, because the API that this stands for outlives any one claude.
function countTry(key) {
  const path = join(configDirectory, "mock-tries");
  mkdirSync(configDirectory, { recursive: true });
  appendFileSync(path, `${key}\n`);
  const tries = readFileSync(path, "utf8").split("\n");
  return tries.filter((line) => line === key).length - 1;
}

function kindOf(status) {
  const kinds = { 401: "authentication_failed", 429: "rate_limit", 529: "overloaded" };
  return kinds[status] ?? (status >= 500 ? "server_error" : "unknown");
}

function errorFor(status) {
  const body = errorBody(status);
  const detail = `API Error: ${status} ${body.error.message}`;
  return new ApiError(status === 401 ? `Failed to authenticate. ${detail}` : detail, kindOf(status), status);
}
