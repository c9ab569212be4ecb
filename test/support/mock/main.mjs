import { existsSync } from "node:fs";
import { StringDecoder } from "node:string_decoder";
import { USAGE, waitAtGate } from "../model/stream.mjs";
import { randomUuid } from "../model/uuid.mjs";
import { NOT_CLAIMED } from "./claim.mjs";
import { answerControlRequest } from "./control.mjs";
import { hasFault, isLoggedIn, takeFaultsFromEnvironment } from "./faults.mjs";
import { parseOptions, refuse } from "./options.mjs";
import { createPrinter } from "./output.mjs";
import { version } from "./release.mjs";
import { Session } from "./session.mjs";
import { Settings } from "./settings.mjs";
import { Transcript, transcriptPath } from "./transcript.mjs";

const options = parseOptions(process.argv.slice(2));
const print = createPrinter(options);
takeFaultsFromEnvironment();

if (options.version) console.log(`${version} (Claude Code)`);
else if (options.words.join(" ") === "auth status") printLogin();
else if (!options.print && process.stdout.isTTY) refuse("The mock claude has no full-screen mode.");
else serve();

function printLogin() {
  const loggedIn = isLoggedIn();
  console.log(
    JSON.stringify({ loggedIn, authMethod: loggedIn ? "api_key" : "none", apiProvider: "firstParty" }, null, 2),
  );
  process.exitCode = loggedIn ? 0 : 1;
}

async function serve() {
  const streamsIn = options["input-format"] === "stream-json";
  if (streamsIn && hasFault("no-stream-input")) refuse("error: unknown option '--input-format'");
  const hold = ["await-initialize", "await-claim"].find((flag) => options[flag]);
  if (hold && hasFault("no-holds")) refuse(`error: unknown option '--${hold}'`);
  process.on("SIGINT", () => process.exit(0));
  process.on("SIGHUP", () => process.exit(129));
  process.on("SIGTERM", () => hasFault("ignore-term") || process.exit(143));
  if (process.env.MOCK_START_GATE) await waitAtGate(process.env.MOCK_START_GATE);

  // Even a held claude reads its settings files at once.
  const settings = new Settings(options);
  const messages = readMessages();
  const first = options["await-initialize"] && (await initializeRequest(messages));
  const session = new Session({ options, print, settings, transcript: openTranscript() });
  process.on("exit", () => session.transcript.saveCost());
  if (first) take(session, first);
  if (streamsIn) for await (const message of messages) take(session, message);
  else await readPrompt(session);
  session.hostLeft();
  await session.idle();
  // A claude that ignores TERM would prove nothing if closing its stdin ended it.
  if (hasFault("ignore-term")) setTimeout(() => process.exit(1), 600_000);
  else process.exit(session.lastResult?.is_error ? 1 : 0);
}

function openTranscript() {
  const persists = !options["no-session-persistence"];
  if (!options.resume) {
    const id = options["session-id"] ?? randomUuid();
    if (existsSync(transcriptPath(id))) refuse(`Error: Session ID ${id} is already in use.`);
    return new Transcript(id, persists);
  }
  try {
    return Transcript.resume(options.resume, options["resume-session-at"], persists);
  } catch ({ message }) {
    const streamsOut = options["output-format"] === "stream-json";
    console.error(message);
    if (streamsOut) print(failureResult(message));
    process.exit(1);
  }
}

function failureResult(message, session_id = randomUuid()) {
  return {
    type: "result",
    subtype: "error_during_execution",
    is_error: true,
    duration_ms: 0,
    num_turns: 0,
    session_id,
    uuid: randomUuid(),
    total_cost_usd: 0,
    usage: { ...USAGE, input_tokens: 0, output_tokens: 0 },
    modelUsage: {},
    permission_denials: [],
    errors: [message],
  };
}

// Not readline, which also ends a line at U+2028.
async function* readMessages() {
  const decoder = new StringDecoder();
  let unfinished = "";
  for await (const chunk of process.stdin) {
    const lines = decoder.write(chunk).split("\n");
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop();
    for (const line of lines) if (line.trim()) yield parse(line);
  }
  if (unfinished.trim()) yield parse(unfinished);
}

function parse(line) {
  try {
    return JSON.parse(line);
  } catch (error) {
    refuse(`Error parsing streaming input line: ${line}: ${error}`);
  }
}

async function initializeRequest(messages) {
  const { value, done } = await messages.next();
  if (done || value.request?.subtype === "initialize") return value;
  refuse(
    "Error: --await-initialize requires the initialize control request as the first stdin line, " +
      "and the first line is a different message.",
  );
}

function take(session, message) {
  if (message.type === "user" && session.project) session.enqueue(message);
  else if (message.type === "user") {
    print({ ...failureResult(NOT_CLAIMED, session.transcript.id), model_usage_since_last_result: {} });
  }
  if (message.type === "control_request") answerControlRequest(session, message);
  if (message.type === "control_response") session.takeHostReply(message.response);
}

async function readPrompt(session) {
  const piped = process.stdin.isTTY ? "" : Buffer.concat(await process.stdin.toArray()).toString();
  const content = [options.words[0], piped].filter(Boolean).join("\n");
  if (!content) refuse("Error: Input must be provided either through stdin or as a prompt argument when using --print");
  session.enqueue({ message: { content } });
}
