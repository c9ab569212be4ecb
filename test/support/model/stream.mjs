import { existsSync, writeFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { randomUuid } from "./uuid.mjs";

export const USAGE = {
  input_tokens: 1000,
  output_tokens: 100,
  cache_creation_input_tokens: 0,
  cache_read_input_tokens: 0,
};

/**
 * Plays a planned reply as steps: `{ event }` to send, `{ block }` once a block is whole, `{ pause(signal) }` to
 * await, `{ drop }` to cut the connection. It is synchronous so that a long reply costs no promise a delta.
 */
export function* stepsOf({ blocks, stop, gapMs, dropAfter }, model) {
  const message = { id: newId("msg"), type: "message", role: "assistant", model, stop_sequence: null, usage: USAGE };
  yield { event: { type: "message_start", message: { ...message, stop_reason: null, content: [] } } };
  for (const [index, planned] of blocks.entries()) {
    const { start, deltas, block } = partsOf(planned);
    yield { event: { type: "content_block_start", index, content_block: start } };
    for (const [position, delta] of deltas.entries()) {
      if (gapMs) yield { pause: (signal) => sleep(gapMs, undefined, { signal }) };
      if (position === dropAfter) return yield { drop: true };
      if (delta.gate) yield { pause: (signal) => waitAtGate(delta.gate, signal) };
      else yield { event: { type: "content_block_delta", index, delta } };
    }
    yield { block };
    yield { event: { type: "content_block_stop", index } };
  }
  const stop_reason = stop ?? (blocks.at(-1).type === "tool_use" ? "tool_use" : "end_turn");
  yield { event: { type: "message_delta", delta: { stop_reason, stop_sequence: null }, usage: USAGE } };
  yield { event: { type: "message_stop" } };
}

/** Creates PATH.waiting, so that a test knows the gate was reached, then waits until PATH exists. */
export async function waitAtGate(path, signal) {
  writeFileSync(`${path}.waiting`, "");
  while (!existsSync(path)) await sleep(10, undefined, { signal });
}

function partsOf(planned) {
  if (planned.type === "text") {
    const { chunks } = planned;
    return {
      start: { type: "text", text: "" },
      deltas: chunks.map((chunk) => (chunk.gate ? chunk : { type: "text_delta", text: chunk })),
      block: { type: "text", text: chunks.filter((chunk) => !chunk.gate).join("") },
    };
  }
  if (planned.type === "thinking") {
    const [thinking, signature] = ["private thought", "c2ln"];
    return {
      start: { type: "thinking", thinking: "", signature: "" },
      deltas: [
        { type: "thinking_delta", thinking },
        { type: "signature_delta", signature },
      ],
      block: { type: "thinking", thinking, signature },
    };
  }
  const block = { ...planned, id: newId("toolu") };
  return {
    start: { ...block, input: {} },
    deltas: [{ type: "input_json_delta", partial_json: JSON.stringify(block.input) }],
    block,
  };
}

const newId = (prefix) => `${prefix}_${randomUuid().replaceAll("-", "")}`;
