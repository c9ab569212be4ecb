// Runs a scenario on the mock and on the real CLI, and expects it to look the same on both.
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { startClaude } from "./claude-client.mjs";
import { createSandbox, RELEASES } from "./sandbox.mjs";

export const ID = "11111111-2222-4333-8444-555555555555";
export const sees = (text) => `%sees ${btoa(text)}`;
export const bash = (command, more) => `%tool Bash ${JSON.stringify({ command, ...more })}`;

export function holdMockTo(scenarios) {
  describe(`like claude ${RELEASES[0]}, the mock`, () => {
    test.each(Object.entries(scenarios))("%s", async (_name, scenario) => {
      const real = await observe(scenario, { claude: RELEASES[0] });
      const mock = await observe(scenario, {});
      expect(mock).toEqual(real);
    });
  });
}

/** Sends a control request, and resolves to its response. */
export async function control(claude, subtype, fields) {
  claude.request({ subtype, ...fields });
  return (await claude.next("control_response")).response;
}

async function observe(scenario, sandboxOptions) {
  const sandbox = await createSandbox(sandboxOptions);
  const started = [];
  let comparesEvents = true;
  try {
    const returned = await scenario({
      sandbox,
      start: (...args) => started[started.push(startClaude(sandbox, args)) - 1],
      ignoreEvents: () => (comparesEvents = false),
      write(name, text) {
        mkdirSync(dirname(sandbox.path(name)), { recursive: true });
        writeFileSync(sandbox.path(name), text);
        return sandbox.path(name);
      },
      transcripts: () =>
        readdirSync(sandbox.path("home"), { recursive: true })
          .filter((name) => /^\.claude\/projects\/.*\.jsonl$/.test(name))
          .sort()
          .map((name) => sandbox.path("home", name)),
    });
    const events = comparesEvents ? started.map((claude) => shapesOf(claude.events)) : [];
    return JSON.parse(JSON.stringify({ returned, events }).replaceAll(sandbox.root, "SANDBOX"));
  } finally {
    await Promise.all(started.map((claude) => claude.end("SIGTERM")));
    await sandbox.close();
  }
}

/** One line for each event that a client acts on, with the fields that it reads. */
function shapesOf(events) {
  const sessions = [...new Set(events.map((event) => event.session_id).filter(Boolean))];
  const session = ({ session_id }) => (session_id === ID ? "chosen" : sessions.indexOf(session_id));
  const shapes = {
    system(event) {
      if (event.subtype === "init") return [session(event), event.model, event.cwd];
      return event.subtype === "api_retry" && [event.attempt, event.error_status, event.error];
    },
    stream_event: ({ event, parent_tool_use_id }) =>
      /^(message_start|content_block_(start|delta))$/.test(event.type) && [
        event.type,
        event.content_block?.type ?? event.delta?.type,
        event.delta?.text,
        parent_tool_use_id,
      ],
    assistant: ({ message, error, uuid }) => [message.model, message.content.map(blockShape), error, typeof uuid],
    user: ({ message, isReplay }) => (isReplay ? ["replay"] : message.content.map(blockShape)),
    // The closing state follows the result, and so races with the next question.
    command_lifecycle: ({ state }) => ["queued", "started"].includes(state) && [state],
    control_request: ({ request }) => [request.subtype, request.tool_name, request.input, typeof request.tool_use_id],
    control_response: ({ response }) => [response.subtype, response.error],
    result: (event) => [
      [session(event), event.subtype, event.is_error, event.terminal_reason, event.api_error_status ?? null],
      [event.result, event.structured_output, typeof event.user_message_uuid, event.errors?.length],
      [event.total_cost_usd.toFixed(6), event.usage.input_tokens, event.permission_denials.map((d) => d.tool_name)],
      [event.modelUsage, event.model_usage_since_last_result].map((byModel) => byModel && usageShape(byModel)),
    ],
  };
  return events.flatMap((event) => {
    const shape = shapes[event.type]?.(event);
    // The wording of a tool's failure differs by release and by cause.
    return shape ? `${event.type} ${JSON.stringify(shape).replace(/tool failed: (\\.|[^"\\])*/g, "tool failed")}` : [];
  });
}

function usageShape(byModel) {
  return Object.entries(byModel).map(([model, usage]) => [model, usage.inputTokens, usage.costUSD.toFixed(6)]);
}

function blockShape(block) {
  return block.type === "tool_result" ? { failed: Boolean(block.is_error) } : (block.text ?? block.name ?? block.type);
}
