import { writeSync } from "node:fs";
import { hasFault } from "./faults.mjs";

const NOISE = [
  "Warning: this line is not JSON",
  "",
  '{"type":"result","truncated',
  "null",
  '{"type":"event_from_the_future","result":"noise","text":"noise"}',
  '{"type":"system","subtype":"subtype_from_the_future"}',
  '{"type":"stream_event","event":{"type":"content_block_delta","index":0,"delta":{"type":"new_delta","text":"noise"}}}',
];

/** Returns the function that prints one event in the chosen --output-format. */
export function createPrinter(options) {
  return (event) => {
    if (options["output-format"] === "stream-json") {
      if (event.type !== "stream_event" || options["include-partial-messages"]) printEvent(event);
    } else if (event.type === "result") {
      if (options["output-format"] === "json") printEvent(event);
      else if (event.result !== undefined) write(Buffer.from(`${event.result}\n`));
    }
  };
}

function printEvent(event) {
  if (hasFault("noise")) write(Buffer.from(`${NOISE.join("\n")}\n`));
  const line = Buffer.from(`${JSON.stringify(event)}\n`);
  const cut = hasFault("split") ? line.findIndex((byte) => byte > 0x7f) + 1 : 0;
  if (cut > 0) {
    write(line.subarray(0, cut));
    block(20);
  }
  write(line.subarray(cut));
}

// Synchronous, so that nothing is lost when the mock exits or dies right afterwards.
function write(bytes) {
  for (let written = 0; written < bytes.length;) {
    try {
      written += writeSync(1, bytes, written);
    } catch (error) {
      // Like claude, go on with the turn when the reader has gone.
      if (error.code !== "EAGAIN") return;
      block(1);
    }
  }
}

const block = (ms) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
