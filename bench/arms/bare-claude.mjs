import { spawn } from "node:child_process";

/** @typedef {{ type: string, result: string }} Event Only a "result" event has a `result`. */

/**
 * The least that talks to claude: it parses each line, and does nothing else.
 * @param {string[]} args
 */
export async function startClaude(args) {
  const claude = spawn("claude", args, { stdio: ["pipe", "pipe", "inherit"] });
  claude.on("exit", (status) => process.exit(status ?? 1));

  /** @type {{ type: string, resolve(event: Event): void } | undefined} */
  let awaited;
  let rest = "";
  claude.stdout.setEncoding("utf8").on("data", (/** @type {string} */ text) => {
    const lines = text.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines) {
      /** @type {Event} */
      const event = JSON.parse(line);
      if (awaited?.type === event.type) awaited.resolve(event);
    }
  });

  /**
   * @param {object} event
   * @param {string} type The type of the reply to wait for.
   * @returns {Promise<Event>}
   */
  function exchange(event, type) {
    claude.stdin.write(`${JSON.stringify(event)}\n`);
    return new Promise((resolve) => (awaited = { type, resolve }));
  }

  await exchange({ type: "control_request", request_id: "1", request: { subtype: "initialize" } }, "control_response");
  return {
    /** @param {unknown} content */
    async ask(content) {
      const message = { type: "user", uuid: crypto.randomUUID(), message: { role: "user", content } };
      return (await exchange(message, "result")).result;
    },
    end: () => claude.kill(),
  };
}
