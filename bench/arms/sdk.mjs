// One query() of the Agent SDK in streaming-input mode. Usage: sdk.mjs CLAUDE MODEL ALLOWED_TOOLS
import { createRequire } from "node:module";
import { PassThrough } from "node:stream";
import { serve } from "./serve.mjs";

/**
 * The part of the SDK that is used here. It is installed only when this arm runs, so its own types are not at hand.
 * @typedef {object} Query
 * @property {() => Promise<unknown>} initializationResult
 * @property {() => Promise<{ value: { type: string, result: string } }>} next
 * @property {() => void} close
 */

const [claude, model, allowedTools = ""] = process.argv.slice(2);
const installed = createRequire(new URL("../../.cache/sdk/", import.meta.url));
/** @type {{ query(request: { prompt: AsyncIterable<object>, options: object }): Query }} */
const sdk = await import(installed.resolve("@anthropic-ai/claude-agent-sdk"));

const questions = new PassThrough({ objectMode: true });
const query = sdk.query({
  prompt: questions,
  options: {
    pathToClaudeCodeExecutable: claude,
    model,
    allowedTools: allowedTools.split(","),
    settingSources: ["user"],
    systemPrompt: { type: "preset", preset: "claude_code" },
    includePartialMessages: true,
    canUseTool: async () => ({ behavior: "deny", message: "The benchmark runs no tools." }),
  },
});

await query.initializationResult();
await serve(async (content) => {
  questions.write({
    type: "user",
    uuid: crypto.randomUUID(),
    parent_tool_use_id: null,
    message: { role: "user", content },
  });
  for (;;) {
    const { value: event } = await query.next();
    if (event.type === "result") return event.result;
  }
});
query.close();
