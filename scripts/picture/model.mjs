// Takes the place of the tests' scripted model, so that the questions in the picture need no directives.
import { blocksOf } from "../../test/support/model/directives.mjs";
import { STEPS } from "./scene.mjs";

/** @import { Message } from "../../test/support/model/directives.mjs" */

export * from "../../test/support/model/directives.mjs";

/**
 * Goes by the number of questions in the request, so a follow-up gets its answer only if the history came along.
 * @param {{ messages: Message[] }} request
 */
export function planReply({ messages }) {
  /** @param {Message} message */
  const isToolResult = (message) => blocksOf(message).some((block) => block.type === "tool_result");
  const questions = messages.filter((message) => message.role === "user" && !isToolResult(message));
  const step = STEPS[questions.length - 1];
  if (!step) throw new Error(`The scene has no answer to question ${questions.length}`);
  const { read, answer } = step;
  if (read && !messages.slice(-1).some(isToolResult)) {
    return { blocks: [{ type: "tool_use", name: "Read", input: { file_path: read } }] };
  }
  return { blocks: [{ type: "text", chunks: answer.split(/(?<= )/) }] };
}

/**
 * A module hook: the mock gets this file when it imports the directives.
 * @type {import("node:module").ResolveHook}
 */
export function resolve(specifier, context, next) {
  const isMocks = specifier === "../model/directives.mjs";
  return next(isMocks ? import.meta.url : specifier, context);
}
