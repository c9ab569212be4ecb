// The scripted model that the fake API and the mock claude share. test/README.md lists the directives.
import { nextStep, QUESTION } from "./zlib.mjs";

const DIRECTIVE =
  /%(?<=(?:^|\s)%)(say|chunks|json|history|model|sees|words|think|tool|plan|status|drop|hang|wait|pause|cut|refuse|nocredit|nearlimit|limit)(?: (.*))?$/gm;
const ADDED_BY_CLAUDE = /<(system-reminder|local-command-[a-z]+|command-(?:name|message|args))>[\s\S]*?<\/\1>\s*/g;
const WAIT = "WaitForMcpServers";
const INTERRUPTION = /\[Request interrupted by user[^\]]*\]\n*/;

/**
 * Chooses the reply to a Messages API request: `{ status, problem? }`, or `{ blocks, stop?, gapMs?, dropAfter? }`.
 * Either may have `limit`, the state of a subscription's five-hour limit.
 * `countTry(key)` returns how often it was called with that key before.
 */
export function planReply(request, countTry) {
  const questions = request.messages.filter((message) => message.role === "user");
  if (typedIn(questions[0]) === QUESTION) {
    const step = nextStep(request);
    return typeof step === "string" ? say(step) : { blocks: [toolCall(step[0], JSON.stringify(step[1]))] };
  }
  const newest = questions.at(-1);
  // Claude merges an interrupted question into the next message; only what follows the interruption is live.
  const typed = steeringIn(request) ?? typedIn(newest).split(INTERRUPTION).at(-1);
  const toolResult = blocksOf(newest).find((block) => block.type === "tool_result");
  const wrotePlan =
    /%plan /.test(questions.map(typedIn).findLast(Boolean)) && /^(File created|The file)/.test(toolResult?.content);
  const [, awaited, awaitedInput] = /%tool (mcp__\S+) (.*)$/m.exec(questions.map(typedIn).findLast(Boolean)) ?? [];
  const lastAnswer = request.messages.findLast((message) => message.role === "assistant");
  const hasWaited = toolResult && blocksOf(lastAnswer).at(-1).name === WAIT;
  const offers = (name) => request.tools?.some((tool) => tool.name === name);
  // Without tool search, claude tells the model to wait for a server before it uses a tool of it.
  if (awaited && typed && offers(WAIT) && !offers(awaited)) return { blocks: [toolCall(WAIT, "{}")] };
  if (awaited && !typed && hasWaited) return { blocks: [toolCall(awaited, awaitedInput)] };
  if (toolResult && !typed) return wrotePlan ? { blocks: [toolCall("ExitPlanMode", "{}")] } : say(reportOn(toolResult));

  // So that a background task's description can direct the turn that reports on it.
  const notification = blocksOf(newest).find(({ text }) => text?.includes("<task-notification>"))?.text ?? "";
  const [, directive, argument = ""] = [...(typed || notification).matchAll(DIRECTIVE)].at(-1) ?? [];
  const [first, second] = argument.split(" ").map(Number);
  // After a cut or a refusal, claude asks again by itself.
  if (!directive && lastAnswer && typedIn(lastAnswer) === "mid-wo") return say("rd");
  if (!typed && questions.map(typedIn).findLast(Boolean)?.includes("%refuse")) return refusal(questions, countTry);
  switch (directive) {
    case "cut":
      return { ...say("mid-wo"), stop: "max_tokens" };
    case "refuse":
      return refusal(questions, countTry);
    case "nocredit":
      return { status: 400, problem: "Your credit balance is too low to access the Anthropic API." };
    case "nearlimit":
      return { ...say("fine"), limit: limitOf("allowed_warning", 0.96) };
    case "limit":
      return { status: 429, limit: limitOf("rejected", 1) };
    case "say":
      return say(JSON.parse(argument));
    case "chunks":
      return { blocks: [text(JSON.parse(argument))] };
    case "json":
      return offers("StructuredOutput") ? { blocks: [toolCall("StructuredOutput", argument)] } : say(argument);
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
    case "plan": {
      const file_path = JSON.stringify(request)
        .match(/\/[^\s"`]*\/plans\/[\w-]+\.md/g)
        ?.at(-1);
      if (!file_path) return say("not in plan mode");
      return { blocks: [toolCall("Write", JSON.stringify({ file_path, content: JSON.parse(argument) }))] };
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

/** `%refuse KEY` gives in at the second try. */
function refusal(questions, countTry) {
  const key = /%refuse (\S+)/.exec(questions.map(typedIn).findLast(Boolean))?.[1];
  return key && countTry(`refuse ${key}`) > 0 ? say("recovered") : { ...say("partial"), stop: "refusal" };
}

/** The next whole hour but two, so that it is the same from one request to the next. */
function limitOf(status, utilization) {
  return { status, utilization, resetsAt: (Math.ceil(Date.now() / 3_600_000) + 2) * 3600 };
}

/** What the user sent during the last tool. Some releases put it in a system message. */
function steeringIn({ messages }) {
  const since = messages.slice(messages.findLastIndex(({ role }) => role === "assistant") + 1).flatMap(blocksOf);
  if (!since.some(({ type }) => type === "tool_result")) return undefined;
  const texts = since.map(({ text, content }) => text ?? (typeof content === "string" ? content : ""));
  return /while you were working:\n(.*?)\n\nThis is how/s.exec(texts.join("\n"))?.[1];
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
