import { once } from "node:events";
import { createInterface } from "node:readline";
import { waitUntil } from "./sandbox.mjs";

const STREAMING = "-p --input-format stream-json --output-format stream-json --verbose --include-partial-messages";

/** Starts the sandbox's claude and talks stream-json to it directly, with none of the product in between. */
export function startClaude(sandbox, args = [], options = {}) {
  const child = sandbox.spawn("claude", [...STREAMING.split(" "), ...args], options);
  const closed = once(child, "close");
  let seen = 0;

  const claude = {
    child,
    /** Each line of output so far; one that is not a JSON object has the type "junk". */
    events: [],
    stderr: "",
    write: (message) => child.stdin.write(`${JSON.stringify(message)}\n`),

    /** Each text is a block. */
    send(texts, fields) {
      const content = [texts].flat().map((text) => ({ type: "text", text }));
      claude.write({ type: "user", uuid: crypto.randomUUID(), message: { role: "user", content }, ...fields });
    },

    request: (request) => claude.write({ type: "control_request", request_id: crypto.randomUUID(), request }),

    /** Resolves to the next event of this type, or that passes this test. */
    async next(wanted) {
      const isWanted = typeof wanted === "string" ? (event) => event.type === wanted : wanted;
      seen = await waitUntil(() => claude.events.findIndex((event, index) => index >= seen && isWanted(event)) + 1);
      return claude.events[seen - 1];
    },

    ask(texts, fields) {
      claude.send(texts, fields);
      return claude.next("result");
    },

    /** Closes stdin, or sends a signal. Resolves to the exit status, or the signal that ended it. */
    async end(signal) {
      if (signal) child.kill(signal);
      else child.stdin.end();
      const [status, endedBy] = await closed;
      return status ?? endedBy;
    },
  };
  child.stdin.on("error", () => {});
  child.stderr.on("data", (text) => (claude.stderr += text));
  createInterface({ input: child.stdout }).on("line", (line) => claude.events.push(parse(line)));
  return claude;
}

function parse(line) {
  try {
    return JSON.parse(line) ?? { type: "junk", line };
  } catch {
    return { type: "junk", line };
  }
}
