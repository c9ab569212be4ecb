// The scripted model that the fake API and the mock claude share. test/README.md lists the directives.

const DIRECTIVE =
  /%(?<=(?:^|\s)%)(say|chunks|json|history|model|sees|words|think|tool|status|drop|hang|wait|pause)(?: (.*))?$/gm;
const ADDED_BY_CLAUDE = /<(system-reminder|local-command-[a-z]+|command-(?:name|message|args))>[\s\S]*?<\/\1>\s*/g;
const INTERRUPTION = /\[Request interrupted by user[^\]]*\]\n*/;

/**
 * Chooses the reply to a Messages API request: `{ status }`, or `{ blocks, gapMs?, dropAfter? }`.
 * `countTry(key)` returns how often it was called with that key before.
 */
export function planReply(request, countTry) {
  const questions = request.messages.filter((message) => message.role === "user");
  const newest = questions.at(-1);
  // Claude merges an interrupted question into the next message; only what follows the interruption is live.
  const typed = typedIn(newest).split(INTERRUPTION).at(-1);
  const toolResult = blocksOf(newest).find((block) => block.type === "tool_result");
  if (toolResult && !typed) return say(reportOn(toolResult));

  const [, directive, argument = ""] = [...typed.matchAll(DIRECTIVE)].at(-1) ?? [];
  const [first, second] = argument.split(" ").map(Number);
  switch (directive) {
    case "say":
      return say(JSON.parse(argument));
    case "chunks":
      return { blocks: [text(JSON.parse(argument))] };
    case "json":
      return request.tools?.some((tool) => tool.name === "StructuredOutput")
        ? { blocks: [toolCall("StructuredOutput", argument)] }
        : say(argument);
    case "history":
      return say(JSON.stringify(questions.map(typedIn).filter(Boolean)));
    case "model":
      return say(request.model);
    case "sees":
      return say(String(JSON.stringify(request).includes(asInJson(Buffer.from(argument, "base64").toString()))));
    case "words":
      return { blocks: [text(Array.from({ length: first }, (_, index) => `w${index} `))], gapMs: second };
    case "think":
      return { blocks: [{ type: "thinking" }, text(["first block"]), text(["second block"])] };
    case "tool": {
      const [, name, input] = argument.match(/^(\S+) (.*)$/);
      return { blocks: [text(["calling a tool"]), toolCall(name, input)] };
    }
    case "status":
      return countTry(`status ${argument}`) < (second || Infinity) ? { status: first } : say("recovered");
    case "drop": {
      const dropAfter = countTry(`drop ${argument}`) === 0 ? 2 : undefined;
      return { blocks: [text(["alpha ", "beta ", "gamma"])], gapMs: 50, dropAfter };
    }
    case "hang":
      return { blocks: [text(["never"])], gapMs: 600_000 };
    case "wait":
      return say({ gate: argument }, "released");
    case "pause":
      return say("before ", { gate: argument }, "after");
    default:
      return say(`echo: ${typed}`);
  }
}

export function blocksOf({ content }) {
  return typeof content === "string" ? [{ type: "text", text: content }] : content;
}

export function errorBody(status, message = `scripted ${status}`) {
  const kinds = {
    400: "invalid_request_error",
    401: "authentication_error",
    404: "not_found_error",
    429: "rate_limit_error",
    529: "overloaded_error",
  };
  return { type: "error", error: { type: kinds[status] ?? "api_error", message } };
}

function typedIn(message) {
  return blocksOf(message)
    .filter((block) => block.type === "text")
    .map((block) => block.text.replace(ADDED_BY_CLAUDE, ""))
    .filter(Boolean)
    .join("\n");
}

function reportOn({ is_error, content }) {
  const output = typeof content === "string" ? content.replace(ADDED_BY_CLAUDE, "").trimEnd() : content;
  return `${is_error ? "tool failed" : "tool ran"}: ${JSON.stringify(output)}`;
}

const text = (chunks) => ({ type: "text", chunks });
const say = (...chunks) => ({ blocks: [text(chunks)] });
const toolCall = (name, json) => ({ type: "tool_use", name, input: JSON.parse(json) });
const asInJson = (string) => JSON.stringify(string).slice(1, -1);
